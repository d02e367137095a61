// The sizes that a kernel on its own gets where the user gives none: small enough to read, and such
// that a right kernel has no finding while a missing guard still has.
#pragma once

#include "engine/emulator/program.h"

namespace warplens {

/// Whether the input's name says that it is a number of elements, rows or columns.
bool isCount(const Input& input);

/// Whether it says that the input is the length of the arrays as a whole.
bool isLength(const Input& input);

Dim3 defaultBlock(const Kernel& kernel, const Program& program);

/// What a count is where neither it nor the grid is given.
uint64_t defaultCount(const Kernel& kernel, Dim3 block);

/// What a rehearsal saw of an array.
struct Use {
    /// One more than the highest index.
    uint64_t extent = 0;
    bool read = false;
    bool written = false;
    /// Its index depends on threadIdx.
    bool isPerThread = false;
};

/// `counts` are the values of the inputs that are counts, a length first.
uint64_t chooseLength(const Use& use, std::span<const uint64_t> counts, const Shape& shape);

}  // namespace warplens
