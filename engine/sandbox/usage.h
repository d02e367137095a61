// What a running process uses of the computer, and what the computer has to give.
#pragma once

#include <cstdint>

namespace warplens {

struct Usage {
    /// Resident or swapped out, with the page tables.
    uint64_t memoryBytes = 0;
    uint64_t threads = 0;
    /// In files that it has removed and still holds open.
    uint64_t namelessBytes = 0;
};

Usage usageOf(int process);

/// The machine's memory in bytes, or less where this process or its container has a cap.
uint64_t availableMemory();

/// The processors that this process may run on.
unsigned availableProcessors();

}  // namespace warplens
