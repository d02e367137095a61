#include "gui/map/close_up.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostBlocks = 4;

/// The block that runs, else those of the selected threads, else those that touch the element.
std::vector<uint64_t> blocksInQuestion(const Scene& scene, const Focus& focus) {
    std::vector<uint64_t> blocks;
    const auto add = [&](uint64_t block) {
        if (blocks.size() < mostBlocks && scene.draws(block) &&
            std::ranges::count(blocks, block) == 0) {
            blocks.push_back(block);
        }
    };
    if (const StepState* step = scene.step()) {
        const auto running = std::ranges::find(step->lanes, LaneState::Running);
        if (running != step->lanes.end()) {
            return {scene.threadRef(running - step->lanes.begin()).block};
        }
    }
    for (const ThreadRef& thread : focus.threads) {
        add(thread.block);
    }
    if (blocks.empty() && !focus.elements.empty()) {
        for (const Access& access : scene.picture().accesses) {
            if (scene.elementRef(access.array(), access.index()) == focus.elements.front()) {
                add(scene.threadRef(access.thread()).block);
            }
        }
    }
    return blocks;
}

}  // namespace

bool callsForCloseUp(const Scene& scene, const Focus& focus) {
    return scene.step() != nullptr || (focus.finding && !blocksInQuestion(scene, focus).empty());
}

MapScope scopeFor(const Scene& scene, const Focus& focus, const MapScope& before, bool isCloseUp) {
    const std::vector<uint64_t> blocks = blocksInQuestion(scene, focus);
    const auto isShown = [&](uint64_t block) {
        return std::ranges::count(before.blocks, block) != 0;
    };
    // A click on a global element says nothing about whose shared arrays to show.
    const bool isByElement = focus.threads.empty() && scene.step() == nullptr;
    const std::optional<uint32_t> place =
        focus.elements.empty() ? std::nullopt : scene.placeOf(focus.elements.front());
    const bool isOnShared = place && scene.array(*place).space == Space::Shared;

    MapScope scope{{}, before.sharedBlock, focus.elements};
    if (!blocks.empty() && (!isByElement || isOnShared)) {
        scope.sharedBlock = blocks.front();
    }
    if (!isCloseUp || scene.drawnThreads() == 0) {
        return scope;
    }
    const bool stays =
        !before.blocks.empty() && !focus.finding &&
        std::ranges::all_of(before.blocks, [&](uint64_t block) { return scene.draws(block); }) &&
        (std::ranges::all_of(blocks, isShown) ||
         (isByElement && std::ranges::any_of(blocks, isShown)));
    scope.blocks = stays ? before.blocks : blocks;
    if (scope.blocks.empty()) {
        scope.blocks = {scene.picture().blocks.front()};
    }
    if (std::ranges::count(scope.blocks, scope.sharedBlock) == 0) {
        scope.sharedBlock = scope.blocks.front();
    }
    std::ranges::sort(scope.blocks);
    return scope;
}

}  // namespace warplens
