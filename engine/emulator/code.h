// Device code as the emulator runs it: register operations, each on the 32 lanes of a warp.
#pragma once

#include "engine/checks/site.h"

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
};

/// Memory that is not global has addresses that name the array, so that no search is needed. Each
/// array lies in the middle of its own range, and pointers just outside it still name it.
namespace windows {

enum class Kind : uint8_t { Global, Shared = 0x10, Local = 0x20, Parameter = 0x30, Code = 0x40 };

inline constexpr uint32_t dynamicSharedIndex = 0;
inline constexpr uint32_t largestStack = 1U << 20;

constexpr Kind kindOf(uint64_t address) {
    return static_cast<Kind>(address >> 56);
}
constexpr uint32_t indexOf(uint64_t address) {
    return address >> 40 & 0xffff;
}
/// Of the frame that holds a local array.
constexpr uint32_t stackBaseOf(uint64_t address) {
    return (address >> 24 & 0xffff) * 16;
}
constexpr uint64_t address(Kind kind, uint32_t index, uint32_t stackBase = 0) {
    const uint64_t middle =
        kind == Kind::Local ? uint64_t{stackBase / 16} << 24 | 1U << 23 : uint64_t{1} << 39;
    return static_cast<uint64_t>(kind) << 56 | uint64_t{index} << 40 | middle;
}

}  // namespace windows

}  // namespace warplens
