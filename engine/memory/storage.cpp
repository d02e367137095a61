#include "engine/memory/storage.h"
#include <utility>

namespace warplens {

Storage::Storage(uint64_t bytes, Start from, Touching touching)
    : ownData(zeroedPages(bytes, touching)),
      ownStates(from == Start::Unset ? zeroedPages(bytes, touching) : Pages()),
      start(ownData.get()), length(bytes) {}

Storage::Storage(uint8_t* borrowed, uint64_t bytes, Start from)
    : ownStates(from == Start::Unset ? zeroedPages(bytes) : Pages()), start(borrowed),
      length(bytes) {}

void Storage::fetch() const {
    if (std::exchange(home, Home::Here) == Home::Remote) {
        remote->fetch(start, ownStates.get(), length);
    }
}

bool Storage::allSet(uint64_t offset, uint64_t bytes) const {
    return states() == nullptr || std::memchr(states() + offset, 0, bytes) == nullptr;
}

void Storage::markSet(uint64_t offset, uint64_t bytes) {
    if (states() == nullptr || bytes == length) {
        ownStates.reset();
    } else {
        std::memset(states() + offset, isSet, bytes);
    }
}

void Storage::setStates(uint64_t offset, std::span<const uint8_t> fresh) {
    if (fresh.empty() || std::memchr(fresh.data(), 0, fresh.size()) == nullptr) {
        markSet(offset, fresh.size());
        return;
    }
    if (states() == nullptr) {
        ownStates = zeroedPages(length);
        std::memset(states(), isSet, length);
    }
    std::memmove(states() + offset, fresh.data(), fresh.size());
    setPrefix = std::min(setPrefix, offset);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the bytes
void Storage::forget() {
    std::memset(data(), 0, length);
    std::memset(states(), 0, length);
}

void Storage::settle() {
    if (home != Home::Here || states() == nullptr) {
        return;
    }
    if (const void* unset = std::memchr(states() + setPrefix, 0, length - setPrefix)) {
        setPrefix = static_cast<const uint8_t*>(unset) - states();
    } else {
        ownStates.reset();
    }
}

}  // namespace warplens
