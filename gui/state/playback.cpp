#include "gui/state/playback.h"

#include <algorithm>
#include <numeric>

namespace warplens {
namespace {

LaneState stateOf(const Step& latest, bool isCurrent, uint32_t lane) {
    const auto has = [lane](uint32_t lanes) { return (lanes >> lane & 1) != 0; };
    if (has(latest.waiting())) {
        return LaneState::Waiting;
    }
    if (isCurrent && has(latest.lanes())) {
        return LaneState::Running;
    }
    if (!has(latest.live())) {
        return LaneState::Ended;
    }
    return isCurrent ? LaneState::MaskedOff : LaneState::Ready;
}

/// Sets the element at `at` of an ArrayPicture or a Patch.
template <typename Elements>
void setElement(Elements& elements, size_t at, std::span<const uint8_t> bytes, uint8_t marks,
                uint32_t writer) {
    if (at < elements.marks.size() && (at + 1) * bytes.size() <= elements.values.size()) {
        std::ranges::copy(bytes, &elements.values[at * bytes.size()]);
        elements.marks[at] = marks;
    }
    if (at < elements.writerBlocks.size()) {
        elements.writerBlocks[at] = writer;
    }
}

}  // namespace

std::vector<TracedArray> Playback::tracedArrays(const Scene& scene) {
    std::vector<TracedArray> all;
    for (const ArrayPicture& array : scene.picture().arrays) {
        TracedArray& traced = all.emplace_back();
        traced.id = array.id;
        traced.isShared = array.space == Space::Shared;
        traced.block = array.block;
        traced.type = std::make_unique<ElementType>(*array.type);
        traced.indices.resize(array.marks.size());
        std::iota(traced.indices.begin(), traced.indices.end(), array.first);
        if (array.uncovered) {
            const std::vector<int64_t>& others = array.uncovered->indices;
            traced.indices.insert(traced.indices.end(), others.begin(), others.end());
            sortUnique(traced.indices);
        }
    }
    return all;
}

bool Playback::fits(const Trace& trace, const Scene& scene) {
    const std::vector<TracedArray> traced = tracedArrays(scene);
    const auto isWhole = [](const TracedState& state, const TracedArray& array) {
        const size_t count = array.indices.size();
        return state.values.size() == count * array.type->size && state.marks.size() == count &&
               state.writerBlocks.size() == count && state.unsetFields.size() == count;
    };
    const auto areEnds = [&](const std::vector<uint32_t>& ends, size_t count) {
        return ends.size() == trace.steps.size() && std::ranges::is_sorted(ends) &&
               (ends.empty() || ends.back() <= count);
    };
    size_t bytes = 0;
    for (const Change& change : trace.changes) {
        if (change.array() >= traced.size() ||
            change.slot() >= traced[change.array()].indices.size()) {
            return false;
        }
        bytes += traced[change.array()].type->size;
    }
    return bytes == trace.values.size() && std::ranges::equal(trace.arrays, traced, isWhole) &&
           areEnds(trace.accessEnds, trace.accesses.size()) &&
           areEnds(trace.changeEnds, trace.changes.size()) &&
           std::ranges::all_of(trace.accesses, [&](const Access& access) {
               return access.array() < traced.size() && access.thread() < scene.drawnThreads();
           });
}

Playback::Playback(std::shared_ptr<const Scene> drawn, Trace recorded)
    : whole(std::move(drawn)), trace(std::move(recorded)), traced(tracedArrays(*whole)),
      arrays(whole->picture().arrays) {
    rewind();
}

const Step* Playback::step(uint64_t number) const {
    return number > first() && number <= last() ? &trace.steps[number - first() - 1] : nullptr;
}

void Playback::put(uint32_t place, uint32_t slot, const uint8_t* bytes, uint8_t marks,
                   uint32_t writer, uint8_t unsetFields) {
    ArrayPicture& array = arrays[place];
    const std::span value(bytes, array.type->size);
    const int64_t index = traced[place].indices[slot];
    if (const uint64_t at = index - array.first; at < array.marks.size()) {
        setElement(array, at, value, marks, writer);
        if (at < array.unsetFields.size()) {
            array.unsetFields[at] = unsetFields;
        }
    } else if (array.uncovered) {
        const std::vector<int64_t>& others = array.uncovered->indices;
        setElement(*array.uncovered, std::ranges::lower_bound(others, index) - others.begin(),
                   value, marks, writer);
    }
}

void Playback::rewind() {
    done = bytesDone = 0;
    for (uint32_t place = 0; place < arrays.size(); ++place) {
        const TracedState& state = trace.arrays[place];
        for (uint32_t slot = 0; slot < state.marks.size(); ++slot) {
            put(place, slot, &state.values[size_t{slot} * arrays[place].type->size],
                state.marks[slot], state.writerBlocks[slot], state.unsetFields[slot]);
        }
    }
    warps = {};
    for (const Step& earlier : trace.warps) {
        warps.take(earlier);
    }
}

void Playback::advance() {
    for (size_t at = done == 0 ? 0 : trace.changeEnds[done - 1]; at < trace.changeEnds[done];
         ++at) {
        const Change& change = trace.changes[at];
        put(change.array(), change.slot(), &trace.values[bytesDone], change.marks(),
            change.writerBlock(), change.unsetFields());
        bytesDone += arrays[change.array()].type->size;
    }
    warps.take(trace.steps[done++]);
}

StepState Playback::stepState() const {
    StepState state;
    state.lanes.resize(whole->drawnThreads(), LaneState::NotStarted);
    const Step* current = step(first() + done);
    std::optional<uint64_t> begun;
    for (const auto& [place, latest] : warps.warps()) {
        const std::optional<uint32_t> start = whole->drawnThread({place.first, 0});
        if (!start) {
            continue;
        }
        const std::span block(&state.lanes[*start], whole->threadsPerBlock());
        if (std::exchange(begun, place.first) != place.first) {
            std::ranges::fill(block, LaneState::Ready);
        }
        const bool isCurrent = current != nullptr && current->lanes() != 0 &&
                               place == std::pair(current->block(), current->warp());
        const size_t firstThread = size_t{place.second} * lanesPerWarp;
        for (uint32_t lane = 0; lane < lanesPerWarp && firstThread + lane < block.size(); ++lane) {
            block[firstThread + lane] = stateOf(latest, isCurrent, lane);
        }
    }
    if (done != 0) {
        state.accesses.assign(trace.accesses.begin() + (done == 1 ? 0 : trace.accessEnds[done - 2]),
                              trace.accesses.begin() + trace.accessEnds[done - 1]);
    }
    return state;
}

std::shared_ptr<const Scene> Playback::sceneAt(uint64_t number) {
    if (first() + done > number) {
        rewind();
    }
    while (first() + done < std::min(number, last())) {
        advance();
    }
    return std::make_shared<const Scene>(*whole, arrays, stepState());
}

}  // namespace warplens
