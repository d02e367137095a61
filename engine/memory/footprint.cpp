#include "engine/memory/footprint.h"

namespace warplens {

std::optional<uint64_t> firstShared(std::span<const ByteRange> one,
                                    std::span<const ByteRange> other) {
    if (one.size() > other.size()) {
        std::swap(one, other);
    }
    for (const ByteRange& range : one) {
        const auto match = std::ranges::upper_bound(other, range.start, {}, &ByteRange::end);
        if (match != other.end() && match->start < range.end) {
            return std::max(match->start, range.start);
        }
    }
    return std::nullopt;
}

void Footprint::markAll(std::span<const uint8_t> bytes) {
    std::ranges::copy(bytes, touched.get());
    from = std::ranges::find(bytes, 1) - bytes.begin();
    to = bytes.size();
}

ByteRanges Footprint::take() {
    ByteRanges ranges;
    const auto next = [&](uint8_t value, uint64_t start) -> uint64_t {
        const void* found = std::memchr(touched.get() + start, value, to - start);
        return found == nullptr ? to : static_cast<const uint8_t*>(found) - touched.get();
    };
    for (uint64_t start = from; start < to; start = next(1, ranges.back().end)) {
        ranges.push_back({start, next(0, start)});
        std::memset(touched.get() + start, 0, ranges.back().end - start);
    }
    from = UINT32_MAX;
    to = 0;
    return ranges;
}

}  // namespace warplens
