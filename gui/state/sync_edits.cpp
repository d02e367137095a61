#include "gui/state/sync_edits.h"

#include <algorithm>

namespace warplens {

std::string applyEdits(const std::string& text, std::vector<TextEdit> edits) {
    std::ranges::sort(edits, {},
                      [](const TextEdit& edit) { return std::pair(edit.offset, edit.length); });
    std::string edited;
    size_t copied = 0;
    for (const TextEdit& edit : edits) {
        if (edit.offset >= copied && size_t{edit.offset} + edit.length <= text.size()) {
            edited.append(text, copied, edit.offset - copied).append(edit.text);
            copied = size_t{edit.offset} + edit.length;
        }
    }
    return edited.append(text, copied);
}

SyncEdits::SyncEdits(std::shared_ptr<const Outline> made, std::string source)
    : base(std::move(made)), baseText(std::move(source)), composed(baseText) {}

bool SyncEdits::isOn(size_t point) const {
    return base->syncPoints.at(point).on != toggled.contains(point);
}

std::vector<size_t> SyncEdits::openSlots(const std::string& text) const {
    std::vector<size_t> open;
    const size_t count = fits(text) ? base->barrierSlots.size() : 0;
    for (size_t slot = 0; slot < count; ++slot) {
        if (!added.contains(slot)) {
            open.push_back(slot);
        }
    }
    return open;
}

uint32_t SyncEdits::lineAbove(size_t slot) const {
    const uint32_t written = base->barrierSlots.at(slot).afterLine;
    uint32_t line = written;
    for (const size_t other : added) {
        if (base->barrierSlots[other].afterLine < written) {
            for (const TextEdit& edit : base->barrierSlots[other].insert) {
                line += std::ranges::count(edit.text, '\n');
            }
        }
    }
    return line;
}

const std::string& SyncEdits::toggle(size_t point) {
    if (toggled.erase(point) == 0) {
        toggled.insert(point);
    }
    return compose();
}

const std::string& SyncEdits::addBarrier(size_t slot) {
    added.insert(slot);
    return compose();
}

const std::string& SyncEdits::compose() {
    std::vector<TextEdit> edits;
    for (const size_t point : toggled) {
        std::ranges::copy(base->syncPoints.at(point).toggle, std::back_inserter(edits));
    }
    for (const size_t slot : added) {
        std::ranges::copy(base->barrierSlots.at(slot).insert, std::back_inserter(edits));
    }
    composed = applyEdits(baseText, std::move(edits));
    return composed;
}

}  // namespace warplens
