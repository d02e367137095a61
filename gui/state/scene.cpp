#include "gui/state/scene.h"

#include "engine/model/regions.h"
#include "engine/model/stretches.h"

#include <algorithm>

namespace warplens {
namespace {

const uint8_t* bytesAt(const ArrayPicture& array, const std::vector<uint8_t>& values, size_t at) {
    return (at + 1) * array.type->size <= values.size() ? &values[at * array.type->size] : nullptr;
}

bool holds(const std::unique_ptr<Stretches>& stretches, int64_t index) {
    return stretches && stretches->grain == 1 && spans(*stretches, index);
}

/// `Elements` is an ArrayPicture or a Patch.
template <typename Elements>
ElementState stateAt(const ArrayPicture& array, const Elements& elements, size_t at) {
    const uint8_t marks = elements.marks[at];
    const bool written = hasMark(marks, Mark::Written);
    const bool unset = hasMark(marks, Mark::Unset);
    ElementState state;
    state.race = hasMark(marks, Mark::Race);
    state.readUnset = hasMark(marks, Mark::ReadUnset);
    state.wrong = hasMark(marks, Mark::Wrong);
    state.neverWritten = !written && (unset || array.written);
    if (written && at < elements.writerBlocks.size()) {
        state.writer = elements.writerBlocks[at];
    }
    state.fields = state.bytes = unset ? nullptr : bytesAt(array, elements.values, at);
    return state;
}

}  // namespace

Scene::Scene(Picture drawn)
    : data(std::move(drawn)), activity(data.blocks.size() * threadsPerBlock(),
                                       data.endedEarly ? Activity::Inside : Activity::Idle),
      touched(std::make_shared<std::vector<std::vector<int64_t>>>(data.arrays.size())) {
    // Checked once here, so that views can index freely.
    std::erase_if(data.accesses, [this](const Access& access) {
        return access.thread() >= activity.size() || access.array() >= data.arrays.size();
    });
    for (const Access& access : data.accesses) {
        const bool outside = isOutside(array(access.array()), access.index());
        Activity& known = activity[access.thread()];
        known = std::max(known, outside ? Activity::Strays : Activity::Inside);
        (*touched)[access.array()].push_back(access.index());
    }
    for (const ThreadRef& thread : data.faultingThreads) {
        if (const std::optional<uint32_t> faulting = drawnThread(thread)) {
            activity[*faulting] = Activity::Strays;
        }
    }
    std::ranges::for_each(*touched, sortUnique);
}

// NOLINTNEXTLINE(modernize-pass-by-value): the whole scene stays with its owner
Scene::Scene(const Scene& whole, std::vector<ArrayPicture> arrays, StepState now) : Scene(whole) {
    data.arrays = std::move(arrays);
    now.lanes.resize(drawnThreads());
    stepState = std::move(now);
}

bool Scene::draws(uint64_t block) const {
    return std::ranges::binary_search(data.blocks, block);
}

ThreadRef Scene::threadRef(uint32_t drawn) const {
    return {data.blocks[drawn / threadsPerBlock()], drawn % threadsPerBlock()};
}

std::optional<uint32_t> Scene::drawnThread(ThreadRef thread) const {
    if (!draws(thread.block) || thread.thread >= threadsPerBlock()) {
        return std::nullopt;
    }
    const auto before = std::ranges::lower_bound(data.blocks, thread.block) - data.blocks.begin();
    return static_cast<uint32_t>(before) * threadsPerBlock() + thread.thread;
}

ElementRef Scene::elementRef(uint32_t place, int64_t index) const {
    return {array(place).id, array(place).block, index};
}

std::optional<uint32_t> Scene::placeOf(const ElementRef& element) const {
    for (uint32_t place = 0; place < data.arrays.size(); ++place) {
        if (elementRef(place, element.index) == element) {
            return place;
        }
    }
    return std::nullopt;
}

std::vector<uint32_t> Scene::placesSeenFrom(uint64_t block) const {
    std::vector<uint32_t> places;
    for (uint32_t place = 0; place < data.arrays.size(); ++place) {
        const auto twin = std::ranges::find(places, array(place).id,
                                            [this](uint32_t other) { return array(other).id; });
        if (twin == places.end()) {
            places.push_back(place);
        } else if (array(place).block == block) {
            *twin = place;
        }
    }
    return places;
}

void sortUnique(std::vector<int64_t>& numbers) {
    if (!std::ranges::is_sorted(numbers)) {
        std::ranges::sort(numbers);
    }
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

ElementState elementState(const ArrayPicture& array, int64_t index) {
    if (isOutside(array, index)) {
        return {.outside = true};
    }
    const uint64_t at = static_cast<uint64_t>(index) - array.first;
    if (at >= array.marks.size()) {
        const auto place = array.uncovered ? placeInPatch(*array.uncovered, index) : std::nullopt;
        ElementState state = place ? stateAt(array, *array.uncovered, *place) : ElementState();
        if (const Overview* overview = array.overview.get()) {
            state.wrong = holds(overview->wrong, index);
            state.race |= holds(overview->races, index);
            state.readUnset |= holds(overview->readUnset, index);
            state.neverWritten |= holds(overview->neverWritten, index);
        }
        return state;
    }
    ElementState state = stateAt(array, array, at);
    state.expected = bytesAt(array, array.expected, at);
    if (state.bytes == nullptr && at < array.unsetFields.size() && array.unsetFields[at] != 0) {
        state.fields = bytesAt(array, array.values, at);
        state.unsetFields = array.unsetFields[at];
    }
    return state;
}

ElementState elementState(const ArrayPicture& array, const Patch& patch, size_t place) {
    return stateAt(array, patch, place);
}

}  // namespace warplens
