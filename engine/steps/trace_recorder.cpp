#include "engine/steps/trace_recorder.h"

#include <algorithm>

namespace warplens {
namespace {

/// A trace ends early once it has this many accesses and changes.
constexpr size_t mostEntries = size_t{1} << 19;
/// Only a long memcpy or memset does more in one step.
constexpr size_t mostAccessesInStep = 4096;

}  // namespace

TraceRecorder::TraceRecorder(const Request& asked, StepClock& steps)
    : Inquiry(asked, steps), mirrors(asked.tracedArrays.size()) {
    trace.afterStep = request.afterStep;
    for (uint32_t place = 0; place < mirrors.size(); ++place) {
        const TracedArray& traced = request.tracedArrays[place];
        const size_t count = traced.indices.size();
        const size_t fields = std::min<size_t>(traced.type->fields.size(), 8);
        TracedState& state = mirrors[place].state;
        state.values.resize(count * traced.type->size);
        state.marks.resize(count, fields != 0 ? static_cast<uint8_t>(Mark::Unset) : 0);
        state.writerBlocks.resize(count);
        state.unsetFields.resize(count, (1U << fields) - 1);
        places[{traced.id, traced.block}] = place;
        unbound += traced.isShared ? 0 : 1;
    }
    if (request.afterStep == 0) {
        begin();
    }
}

std::optional<uint32_t> TraceRecorder::attach(const Array& array, uint64_t block) {
    const auto place = places.find({array.id, array.space == Space::Shared ? block : 0});
    if (place == places.end() || !isNamed(array)) {
        return std::nullopt;
    }
    if (std::optional<Array>& own = mirrors[place->second].array; !own) {
        // An array may learn its type only from its first access.
        own.emplace(array).type = *request.tracedArrays[place->second].type;
    }
    return place->second;
}

void TraceRecorder::bound(const Array& array) {
    if (const std::optional<uint32_t> place = attach(array, 0)) {
        --unbound;
        refresh(*place, true, false);
        if (!trace.arrays.empty()) {
            trace.arrays[*place] = mirrors[*place].state;
        }
    }
}

void TraceRecorder::flagged(const Touch& touch, Mark mark) {
    const std::optional<uint32_t> place =
        mark != Mark::Outside ? attach(*touch.array, touch.thread.block) : std::nullopt;
    if (place) {
        mirrors[*place].flags.add(*touch.array, touch.element().index, mark);
    }
}

void TraceRecorder::touched(const Touch& touch, const uint8_t* /*value*/) {
    const Array& array = *touch.array;
    if (!isRecording() && array.space != Space::Shared) {
        return;
    }
    const std::optional<uint32_t> place = attach(array, touch.thread.block);
    if (!place || !isRecording()) {
        return;
    }
    const Site& site = launch->siteOf(touch);
    const auto thread = static_cast<uint32_t>(clock.placeOf(touch.thread.block).value_or(0) *
                                                  launch->shape.block.count() +
                                              touch.thread.thread);
    const std::vector<int64_t>& indices = request.tracedArrays[*place].indices;
    const size_t before = trace.accessEnds.empty() ? 0 : trace.accessEnds.back();
    for (int64_t index = array.indexAt(touch.offset);
         index <= array.indexAt(touch.offset + touch.bytes - 1); ++index) {
        if (trace.accesses.size() - before < mostAccessesInStep) {
            trace.accesses.emplace_back(index, thread, site.place.line, *place, site.kind);
        }
        if (const auto slot = std::ranges::lower_bound(indices, index);
            slot != indices.end() && *slot == index) {
            mirrors[*place].touched.push_back(slot - indices.begin());
        }
    }
}

void TraceRecorder::refreshSlot(uint32_t place, uint32_t slot, bool notesChanges) {
    Mirror& mirror = mirrors[place];
    const TracedArray& traced = request.tracedArrays[place];
    const auto index = static_cast<uint64_t>(traced.indices[slot]);
    if (!mirror.array || index >= mirror.array->length()) {
        return;
    }
    const Array& array = *mirror.array;
    const auto element =
        ArrayReader(array, mirror.flags, clock.floorOf(array.space, traced.block)).at(index);
    const std::span<const uint8_t> bytes(array.storage->data() + index * array.type.size,
                                         array.type.size);
    TracedState& state = mirror.state;
    const std::span held(state.values.data() + size_t{slot} * bytes.size(), bytes.size());
    if (std::ranges::equal(bytes, held) && element.marks == state.marks[slot] &&
        element.writerBlock == state.writerBlocks[slot] &&
        element.unsetFields == state.unsetFields[slot]) {
        return;
    }
    std::ranges::copy(bytes, held.begin());
    state.marks[slot] = element.marks;
    state.writerBlocks[slot] = element.writerBlock;
    state.unsetFields[slot] = element.unsetFields;
    if (notesChanges) {
        trace.changes.emplace_back(place, slot, element.writerBlock, element.marks,
                                   element.unsetFields);
        trace.values.insert(trace.values.end(), bytes.begin(), bytes.end());
    }
}

void TraceRecorder::refresh(uint32_t place, bool wholly, bool notesChanges) {
    for (const uint32_t slot : std::exchange(mirrors[place].touched, {})) {
        refreshSlot(place, slot, notesChanges);
    }
    for (uint32_t slot = 0; wholly && slot < request.tracedArrays[place].indices.size(); ++slot) {
        refreshSlot(place, slot, notesChanges);
    }
}

void TraceRecorder::blockEnded(uint64_t block, std::span<const Array* const> /*sharedArrays*/,
                               int32_t /*floor*/) {
    for (uint32_t place = 0; place < mirrors.size(); ++place) {
        if (const TracedArray& traced = request.tracedArrays[place];
            traced.isShared && traced.block == block) {
            refresh(place, !isRecording(), isRecording());
            mirrors[place].array.reset();
        }
    }
}

void TraceRecorder::begin() {
    for (uint32_t place = 0; place < mirrors.size(); ++place) {
        if (mirrors[place].array) {
            refresh(place, true, false);
        }
        trace.arrays.push_back(mirrors[place].state);
    }
    trace.warps = warps.summary();
}

void TraceRecorder::stepEnded(const Step& step) {
    if (clock.now() <= request.afterStep) {
        warps.take(step);
        if (clock.now() == request.afterStep) {
            begin();
        }
    } else if (!isFull) {
        for (uint32_t place = 0; place < mirrors.size(); ++place) {
            refresh(place, ends(step, StepEnd::Elsewhere) && !request.tracedArrays[place].isShared,
                    true);
        }
        trace.steps.push_back(step);
        trace.accessEnds.push_back(trace.accesses.size());
        trace.changeEnds.push_back(trace.changes.size());
        isFull = trace.steps.size() >= request.stepCount ||
                 trace.accesses.size() + trace.changes.size() >= mostEntries;
    }
    if (isFull && unbound == 0) {
        clock.stopAfter(clock.now());
    }
}

}  // namespace warplens
