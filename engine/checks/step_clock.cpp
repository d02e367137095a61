#include "engine/checks/step_clock.h"

#include "engine/model/incomplete.h"

#include <algorithm>
#include <utility>

namespace warplens {
namespace {

constexpr uint8_t bit(StepEnd end) {
    return static_cast<uint8_t>(end);
}

}  // namespace

std::optional<uint32_t> StepClock::placeOf(uint64_t block) const {
    const auto found = std::ranges::lower_bound(stepped, block);
    return found != stepped.end() && *found == block
               ? std::optional<uint32_t>(found - stepped.begin())
               : std::nullopt;
}

int32_t StepClock::floorOf(Space space, uint64_t block) const {
    // Before the first block, nothing is the launch's.
    if (space != Space::Shared) {
        return floor != 0 ? floor : INT32_MAX;
    }
    const auto start = starts.find(block);
    return start != starts.end() ? start->second : INT32_MAX;
}

bool StepClock::isIn(uint64_t block) const {
    return isOpen && standing.block == block && (endings & bit(StepEnd::Elsewhere)) == 0;
}

void StepClock::resumes(uint64_t block, int32_t launchFloor, int32_t blockStart) {
    floor = launchFloor;
    if (placeOf(block)) {
        starts[block] = blockStart;
    } else if (!isOpen || (endings & bit(StepEnd::Elsewhere)) == 0) {
        close(true);
        open({block}, 0, 0);
        endings = bit(StepEnd::Elsewhere) | bit(StepEnd::Block);
    }
}

void StepClock::runs(const Standing& warp, uint32_t lanes, uint32_t line, const Site& at) {
    const bool sameWarp = isIn(warp.block) && standing.warp == warp.warp;
    rests(warp);
    if (!sameWarp || isFull || lanes != runningLanes || (line != runningLine && line != 0)) {
        close(!sameWarp);
        open(warp, lanes, line);
    }
    latestSite = line != 0 ? &at : latestSite;
}

void StepClock::rests(const Standing& warp) {
    if (isIn(warp.block) && standing.warp == warp.warp && (endings & bit(StepEnd::Barrier)) == 0) {
        standing = warp;
    }
}

void StepClock::loops(uint64_t block, uint32_t warp, uint32_t lanes) {
    // A `for` line's increment and test are one step, and a loop on one line has one a round.
    if (isIn(block) && standing.warp == warp && std::exchange(hasLooped, true)) {
        isFull = true;
    }
    if (listener != nullptr) {
        listener->looped(block, warp, lanes);
    }
}

void StepClock::opensBarrier(uint64_t block, uint32_t line) {
    if (placeOf(block) && isIn(block)) {
        endings |= bit(StepEnd::Barrier) | bit(StepEnd::Turn);
        isFull = true;
    }
    if (listener != nullptr) {
        listener->barrierOpened(block, line);
    }
}

void StepClock::endsBlock(uint64_t block) {
    if (isIn(block)) {
        endings |= bit(StepEnd::Block);
    }
}

void StepClock::open(const Standing& warp, uint32_t lanes, uint32_t line) {
    if (count >= last) {
        throw Incomplete(Status::Stopped, "The last step that was asked for has ended.");
    }
    ++count;
    isOpen = true;
    hasLooped = isFull && hasLooped && line == runningLine;
    isFull = false;
    standing = warp;
    runningLanes = lanes;
    runningLine = line;
    endings = 0;
    latestSite = nullptr;
}

void StepClock::close(bool endsTurn) {
    if (std::exchange(isOpen, false) && listener != nullptr) {
        listener->stepEnded({standing.block, runningLine, standing.warp, runningLanes,
                             standing.live, standing.waiting,
                             static_cast<uint8_t>(endings | (endsTurn ? bit(StepEnd::Turn) : 0))});
    }
}

}  // namespace warplens
