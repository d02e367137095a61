#include "engine/steps/history_recorder.h"

#include "engine/model/values.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostAccesses = 500;
/// A counter that every thread of a large launch updates must not cost memory for each of them.
constexpr size_t mostWriters = 65'536;

bool holdsValue(const Array& array, uint64_t start) {
    return std::ranges::all_of(array.type.fields, [&](const Field& field) {
        return array.storage->allSet(start + field.offset, 1);
    });
}

}  // namespace

HistoryRecorder::HistoryRecorder(const Request& asked, StepClock& steps) : Inquiry(asked, steps) {
    history.element = request.viewedElement;
}

void HistoryRecorder::bound(const Array& array) {
    const ElementRef& element = history.element;
    if (isNamed(array) && array.id == element.array && element.index >= 0 &&
        std::cmp_less(element.index, array.length()) && !array.type.fields.empty()) {
        const uint64_t start = element.index * array.type.size;
        if (holdsValue(array, start)) {
            history.startValue = elementText(array.type, array.storage->data() + start);
        }
    }
}

bool HistoryRecorder::watches(uint64_t block) const {
    const auto& threads = request.historyThreads;
    if (!threads.empty()) {
        return std::ranges::count(threads, block, &ThreadRef::block) != 0;
    }
    return !isShared || block == history.element.block;
}

bool HistoryRecorder::meets(const Touch& touch) const {
    const Array& array = *touch.array;
    const ElementRef& element = history.element;
    const auto& threads = request.historyThreads;
    return array.id == element.array && isNamed(array) && touch.element().block == element.block &&
           array.indexAt(touch.offset) <= element.index &&
           element.index <= array.indexAt(touch.offset + touch.bytes - 1) &&
           (threads.empty() || std::ranges::count(threads, touch.thread) != 0);
}

void HistoryRecorder::flagged(const Touch& touch, Mark mark) {
    if (meets(touch)) {
        flags |= static_cast<uint8_t>(mark);
    }
}

void HistoryRecorder::touched(const Touch& touch, const uint8_t* value) {
    const Array& array = *touch.array;
    if (array.space == Space::Shared && array.id == history.element.array && isNamed(array)) {
        isShared = true;
    }
    if (!meets(touch)) {
        return;
    }
    const Site& site = launch->siteOf(touch);
    ElementAccess access;
    access.thread = touch.thread;
    access.line = site.place.line;
    access.kind = site.kind;
    access.step = clock.now();
    const uint8_t marks = std::exchange(flags, 0);
    access.races = hasMark(marks, Mark::Race);
    if (value != nullptr) {
        const int64_t start = history.element.index * array.type.size;
        const auto& fields = array.type.fields;
        const auto field = std::ranges::find(fields, touch.offset - start, &Field::offset);
        if (fields.size() > 1 && field != fields.end() &&
            touch.bytes <= scalarSize(field->scalar)) {
            access.field = "." + field->name;
            access.value = scalarText(field->scalar, value);
            access.unset = !array.storage->allSet(touch.offset, 1);
        } else if (std::cmp_less(history.element.index, array.length())) {
            access.value = elementText(array.type, array.storage->data() + start);
            access.unset = site.kind == AccessKind::Read && !holdsValue(array, start);
        }
        access.unset = access.unset || hasMark(marks, Mark::ReadUnset);
        if (site.kind != AccessKind::Read && !site.onlyLoads) {
            if (writes.size() < mostWriters || writes.contains(touch.thread)) {
                access.earlierWrites = writes[touch.thread]++;
            }
            history.lastWrite = {access};
        }
    }
    if (history.count++ < request.viewedAccess.value_or(0)) {
        ++history.skipped;
    } else if (history.accesses.size() < mostAccesses) {
        history.accesses.push_back(std::move(access));
    }
}

}  // namespace warplens
