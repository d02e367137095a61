// Which bytes of an array a piece of device work reads or writes, so that work which nothing
// orders can be told from work on another part of the array.
#pragma once

#include "engine/sandbox/pages.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace warplens {

struct ByteRange {
    uint64_t start = 0;
    uint64_t end = 0;

    bool operator==(const ByteRange&) const = default;
};

/// Rising and apart.
using ByteRanges = std::vector<ByteRange>;

/// The first byte that both have.
std::optional<uint64_t> firstShared(std::span<const ByteRange> one,
                                    std::span<const ByteRange> other);

/// Collects a launch's accesses of one kind.
class Footprint {
public:
    void prepare(uint64_t arrayBytes, uint32_t by) {
        site = by;
        if (touched == nullptr) {
            touched = zeroedPages(arrayBytes);
        }
    }

    [[gnu::always_inline]] void mark(uint32_t offset, uint32_t bytes) {
        std::memset(touched.get() + offset, 1, bytes);
        from = std::min(from, offset);
        to = std::max(to, offset + bytes);
    }

    /// Where the byte is 1.
    void markAll(std::span<const uint8_t> bytes);

    /// And starts afresh.
    ByteRanges take();

    /// Of the latest access.
    uint32_t site = 0;

private:
    Pages touched;
    uint32_t from = UINT32_MAX;
    uint32_t to = 0;
};

}  // namespace warplens
