// Which elements a launch has read of an array that it cannot write. Pictures show that, and race
// records would tell it at a dozen times the memory.
#pragma once

#include "engine/sandbox/pages.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

namespace warplens {

class ReadMarks {
public:
    /// Before the first `mark`. A mark then stands for the largest power of two in an element.
    void prepare(uint64_t arrayBytes, uint32_t elementBytes) {
        if (marks == nullptr) {
            shift = std::countr_zero(elementBytes);
            marks = zeroedPages((arrayBytes >> shift) + 1, Touching::Sparse);
        }
    }

    [[gnu::always_inline]] void mark(uint64_t offset, uint32_t bytes) {
        uint8_t* first = marks.get() + (offset >> shift);
        if (const uint64_t count = countOf(offset, bytes); count == 1) {
            *first = 1;
        } else {
            std::memset(first, 1, count);
        }
    }

    [[nodiscard]] bool hasAny(uint64_t offset, uint64_t bytes) const {
        return marks != nullptr &&
               std::memchr(marks.get() + (offset >> shift), 1, countOf(offset, bytes)) != nullptr;
    }
    [[nodiscard]] bool hasAll(uint64_t offset, uint64_t bytes) const {
        if (marks == nullptr) {
            return false;
        }
        const uint8_t* first = marks.get() + (offset >> shift);
        return std::all_of(first, first + countOf(offset, bytes), std::identity());
    }

private:
    [[nodiscard]] uint64_t countOf(uint64_t offset, uint64_t bytes) const {
        return ((offset + bytes - 1) >> shift) - (offset >> shift) + 1;
    }

    Pages marks;
    uint32_t shift = 0;
};

}  // namespace warplens
