// Device code as the emulator runs it: register operations, each on the 32 lanes of a warp.
#pragma once

#include "engine/checks/site.h"
#include "engine/memory/windows.h"

#include <array>

namespace warplens {

class Warp;
struct Op;

/// Runs one operation and gives the next, or null where the warp steps aside.
using Handler = const Op* (*)(Warp&, const Op*);

/// Registers are byte offsets into a routine's register file. A lane has 32 or 64 bits of each;
/// narrower integers are kept zero-extended.
struct Op {
    Handler run = nullptr;
    uint32_t out = 0;
    std::array<uint32_t, 5> in{};
    uint32_t site = 0;
    int64_t immediate = 0;
    const Op* taken = nullptr;
    const Op* otherwise = nullptr;
};

struct Register {
    uint32_t at = 0;
    bool wide = false;

    bool operator==(const Register&) const = default;
};

using Registers = std::vector<Register>;

/// One function. Lanes that have parted meet again because the earliest in `body` run first.
struct Routine {
    /// Fills the registers that are the same in every block, once for each warp of a launch.
    std::vector<Op> prologue;
    std::vector<Op> body;
    /// What calls pass and returns give; an op's immediate is a place here. The first list holds
    /// the routine's own parameters.
    std::vector<Registers> lists;
    uint32_t registerBytes = 0;
    /// For each thread's local arrays.
    uint32_t stackBytes = 0;
    bool makesCalls = false;
    /// It has a loop that may wait for another thread.
    bool polls = false;
};

struct LocalArray : Array {
    uint32_t frameOffset = 0;
    const llvm::Instruction* variable = nullptr;
};

}  // namespace warplens
