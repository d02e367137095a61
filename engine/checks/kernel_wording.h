// How mistakes in device code are told.
#pragma once

#include "engine/checks/findings.h"
#include "engine/checks/observer.h"

namespace warplens {

/// Two concurrent accesses to the same bytes, `earlier` first in this run.
struct Race {
    Touch earlier;
    Touch later;
    /// Both store what the bytes hold already.
    bool sameValue = false;
    /// Both are parts of a statement that reads an element and writes it back.
    bool isUpdate = false;
};

/// Why an address belongs to nothing that the kernel may touch. InsideCopy: a host address
/// that came along in a struct or an array.
enum class Stray : uint8_t { Null, Host, Freed, OtherDevice, InsideCopy };

/// Why a kernel can never end. TooManyBlocks: the blocks that wait leave no room for the others.
enum class Stall : uint8_t { NoProgress, Deadlock, TooManyBlocks, TimeLimit };

namespace wording {

Words outOfBounds(const LaunchContext& launch, const Touch& touch);
Words misaligned(const LaunchContext& launch, const Touch& touch);
Words unsetElement(const LaunchContext& launch, const Touch& touch);
Words unsetVariable(const LaunchContext& launch, const Touch& touch);
Words race(const LaunchContext& launch, const Race& race);
/// `pointer` is the name that the kernel has for it, or empty.
Words strayPointer(const LaunchContext& launch, const Touch& touch, Stray why,
                   std::string_view pointer, const Allocation* allocation);
Words invalidFree(const LaunchContext& launch, ThreadRef thread);
Words divisionByZero(const LaunchContext& launch, ThreadRef thread);
/// An empty condition is a trap.
Words assertion(const LaunchContext& launch, ThreadRef thread, std::string_view condition);
Words differentBarriers(const LaunchContext& launch, ThreadRef one, Place here, ThreadRef other,
                        Place there);
Words barrierAfterExit(const LaunchContext& launch, uint64_t block, uint32_t exited);
Words laneNeverArrives(const LaunchContext& launch, ThreadRef waiting, ThreadRef missing,
                       uint32_t mask);
Words hang(const LaunchContext& launch, ThreadRef thread, Stall stall);
Words callerNotInMask(const LaunchContext& launch, ThreadRef caller, uint32_t mask);

}  // namespace wording
}  // namespace warplens
