// Memory that is not global has addresses that name the array, so that no search is needed. Each
// array lies in the middle of its own range, and pointers just outside it still name it.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): a GPU compiles this too

namespace warplens::windows {

enum class Kind : uint8_t {
    Global = 0,
    Shared = 0x10,
    Local = 0x20,
    Parameter = 0x30,
    Code = 0x40
};

inline constexpr uint32_t dynamicSharedIndex = 0;
/// The room on either side of a device allocation that still counts as its own.
inline constexpr uint64_t margin = 2048;
inline constexpr uint32_t largestStack = 1U << 20;
/// What a pointer variable of host code holds until it is given a value. It faults as null does.
inline constexpr uint64_t unsetPointer = 0xdea0;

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

}  // namespace warplens::windows
