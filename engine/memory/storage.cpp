#include "engine/memory/storage.h"

namespace warplens {

Storage::Storage(uint64_t bytes, Start from)
    : ownData(zeroedPages(bytes)), ownStates(from == Start::Unset ? zeroedPages(bytes) : Pages()),
      start(ownData.get()), length(bytes) {}

bool Storage::allSet(uint64_t offset, uint64_t bytes) const {
    return states() == nullptr || std::memchr(states() + offset, 0, bytes) == nullptr;
}

void Storage::markSet(uint64_t offset, uint64_t bytes) {
    if (bytes == length) {
        ownStates.reset();
    } else if (states() != nullptr) {
        std::memset(states() + offset, isSet, bytes);
    }
}

void Storage::copyStates(uint64_t offset, const Storage& from, uint64_t fromOffset,
                         uint64_t bytes) {
    if (from.allSet(fromOffset, bytes)) {
        markSet(offset, bytes);
        return;
    }
    if (states() == nullptr) {
        ownStates = zeroedPages(length);
        std::memset(states(), isSet, length);
    }
    std::memmove(states() + offset, from.states() + fromOffset, bytes);
    setPrefix = std::min(setPrefix, offset);
}

void Storage::forget() {
    std::memset(data(), 0, length);
    std::memset(states(), 0, length);
}

void Storage::settle() {
    if (states() == nullptr) {
        return;
    }
    if (const void* unset = std::memchr(states() + setPrefix, 0, length - setPrefix)) {
        setPrefix = static_cast<const uint8_t*>(unset) - states();
    } else {
        ownStates.reset();
    }
}

}  // namespace warplens
