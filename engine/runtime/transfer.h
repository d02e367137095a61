// A box of rows that a call copies, sets or works on; a plain copy has one row.
#pragma once

#include "engine/runtime/runtime.h"

namespace warplens {

/// With no stream, the call is the blocking kind.
using Queue = std::optional<cudaStream_t>;

struct Transfer {
    CopyEnd to;
    /// None for a memset.
    std::optional<CopyEnd> from;
    uint64_t width = 0;
    uint64_t rows = 1;
    int value = 0;

    [[nodiscard]] uint64_t reach(const CopyEnd& end) const {
        uint64_t bytes = 0;
        const bool overflows = __builtin_mul_overflow(end.pitch, rows - 1, &bytes) ||
                               __builtin_add_overflow(bytes, width, &bytes);
        return overflows ? UINT64_MAX : bytes;
    }

    [[nodiscard]] std::vector<const CopyEnd*> ends() const {
        return from ? std::vector{&to, &*from} : std::vector{&to};
    }
};

/// `argument` is the pointer's place in the current call.
CopyEnd endOf(Runtime& runtime, size_t argument, const void* pointer, uint64_t pitch);
/// Throws Failure where hardware refuses one of them.
void checkTransfers(Runtime& runtime, std::span<const Transfer> transfers,
                    cudaMemcpyKind direction);
/// Tells the timeline what the work touches.
void recordUses(Runtime& runtime, const Transfer& transfer, const Work& work, const Overlap& how);
/// Checks it, and submits it.
void perform(Runtime& runtime, Transfer transfer, cudaMemcpyKind direction, Queue queue);

}  // namespace warplens
