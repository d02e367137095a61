// One cuBLAS call: its operands are checked when it is made, and it runs in its stream's turn.
#pragma once

#include "engine/runtime/transfer.h"

namespace warplens {

/// Column by column, as cuBLAS has them. A vector is one row, with its increment as the stride.
struct BlasOperand {
    enum class Use : uint8_t { Read, Write, Update };

    /// Its pointer's place in the call.
    size_t argument = 0;
    const void* pointer = nullptr;
    int64_t rows = 1;
    int64_t columns = 1;
    int64_t stride = 1;
    Use use = Use::Read;
};

/// Throws Failure where there is no such handle.
BlasHandle& blasHandleOf(Runtime& runtime, const void* handle);

/// `compute` gets the operands, with pointers that it can follow, to the first column even where
/// the stride is negative. It is not called where an operand is empty. Throws Failure.
void submitBlas(Runtime& runtime, const BlasHandle& handle, uint64_t elementBytes,
                std::vector<BlasOperand> operands,
                std::function<void(std::span<const BlasOperand>)> compute);

/// What alpha or beta points to, on the side that the handle names.
void readBlasScalar(Runtime& runtime, const BlasHandle& handle, BlasOperand scalar, void* value,
                    uint64_t bytes);

}  // namespace warplens
