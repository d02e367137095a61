#include "gui/state/soundness.h"

#include "engine/model/values.h"

#include <algorithm>

namespace warplens {
namespace {

/// Longer than any array, and short enough that sums of such lengths do not overflow.
constexpr uint64_t longest = uint64_t{1} << 48;

template <typename... Enums> bool areNamed(Enums... values) {
    return ((values <= Enums::MAX) && ...);
}

/// -1 stands for none.
bool isPlaceOrNone(int32_t place, const auto& list) {
    return place >= -1 && place < std::ssize(list);
}

bool holds(const ElementType& type) {
    return type.size != 0 && std::ranges::all_of(type.fields, [&](const Field& field) {
               return areNamed(field.scalar) &&
                      field.offset + scalarSize(field.scalar) <= type.size;
           });
}

bool holds(const Patch& patch) {
    const ArrayRegion* region = patch.region.get();
    constexpr uint64_t longestStep = uint64_t{1} << 32;
    return region == nullptr ||
           (std::max(region->top, region->left) <= longest && region->step <= longestStep);
}

bool holds(const Overview& overview) {
    const auto rises = [](const Stretches* stretches) {
        return stretches == nullptr || std::ranges::is_sorted(stretches->bounds);
    };
    return (!overview.sample || holds(*overview.sample)) &&
           std::ranges::all_of(std::array{overview.races.get(), overview.readUnset.get(),
                                          overview.outside.get(), overview.neverWritten.get(),
                                          overview.wrong.get()},
                               rises);
}

bool holds(const ArrayPicture& array) {
    return areNamed(array.space) && holds(*array.type) && array.imageChannels <= 4 &&
           std::max({array.length, array.rowLength, array.sliceRows, array.first}) <= longest &&
           (!array.overview || holds(*array.overview));
}

bool holds(const Picture& picture) {
    constexpr uint64_t mostDrawnThreads = uint64_t{1} << 20;
    const Shape& shape = picture.launch->shape;
    const uint64_t threads = shape.block.count();
    const bool drawable =
        picture.blocks.empty() ||
        (threads != 0 && threads <= mostDrawnThreads / picture.blocks.size() &&
         std::ranges::is_sorted(picture.blocks) && picture.blocks.back() < shape.grid.count());
    return drawable &&
           std::ranges::all_of(picture.arrays, [](const auto& array) { return holds(array); }) &&
           std::ranges::all_of(picture.accesses,
                               [](const Access& access) { return areNamed(access.kind()); });
}

bool holds(const Trial& trial) {
    const auto valueBytes = [](const TrialValues& own) { return own.values.size(); };
    const auto referenceBytes = [](const TrialArray& array) { return array.reference.size(); };
    for (const TrialBuild& build : trial.builds) {
        for (const TrialOutcome& outcome : build.outcomes) {
            if (!std::ranges::equal(outcome.arrays, trial.arrays, {}, valueBytes, referenceBytes)) {
                return false;
            }
        }
    }
    return std::ranges::all_of(trial.arrays,
                               [](const TrialArray& array) { return holds(*array.type); });
}

bool holds(const HostEvent& event, const HostStory& story) {
    const auto aims = [&](Aim aim, uint32_t buffer) {
        return areNamed(aim) && (aim != Aim::Buffer || buffer < story.buffers.size());
    };
    const auto usable = [&](const BufferUse& use) {
        return areNamed(use.misuse) && aims(use.aim, use.buffer);
    };
    const auto points = [&](const PointerChange& change) {
        return change.pointer < story.pointers.size() && aims(change.aim, change.buffer);
    };
    return areNamed(event.deed) && isPlaceOrNone(event.stream, story.streams) &&
           isPlaceOrNone(event.follows, story.events) &&
           (event.deed != HostDeed::Touch || !event.uses.empty()) &&
           std::ranges::all_of(event.uses, usable) && std::ranges::all_of(event.changes, points);
}

bool holds(const HostStory& story) {
    return std::ranges::all_of(story.events,
                               [&](const auto& event) { return holds(event, story); }) &&
           std::ranges::all_of(story.buffers,
                               [](const HostBuffer& buffer) { return areNamed(buffer.kind); });
}

bool holds(const Report& report) {
    return areNamed(report.status) && std::ranges::all_of(report.findings, [](const auto& finding) {
               return areNamed(finding.severity);
           });
}

bool holds(const Outline& outline) {
    return std::ranges::all_of(outline.syncPoints,
                               [](const SyncPoint& point) { return areNamed(point.kind); }) &&
           std::ranges::all_of(outline.constants, [](const auto& constant) {
               return areNamed(constant.origin, constant.kind);
           });
}

bool holds(const LoneSetup& setup) {
    return std::ranges::all_of(setup.arguments,
                               [](const Argument& argument) { return areNamed(argument.fill); });
}

template <typename... Parts> bool allHold(const Parts*... parts) {
    return ((parts == nullptr || holds(*parts)) && ...);
}

}  // namespace

bool isSound(const Request& request) {
    return areNamed(request.order) &&
           std::ranges::all_of(request.arrays,
                               [](const ArrayChoice& array) { return areNamed(array.fill); });
}

bool isSound(const wire::BodyUnion& body) {
    return allHold(body.AsOutline(), body.AsLoneSetup(), body.AsReport(), body.AsPicture(),
                   body.AsPatch(), body.AsTrial(), body.AsHostStory());
}

}  // namespace warplens
