// Turns inline PTX into ordinary IR, so that its accesses are checked and both devices run it.
#pragma once

#include <string_view>

namespace llvm {
class Module;
}

namespace warplens::ptx {

/// A string attribute on the asm calls that remain: the first thing in them that has no rule.
inline constexpr std::string_view obstacleAttribute = "warplens.obstacle";

/// The shared array that stands for what a driver keeps for cooperative groups. It is no part of
/// a kernel's own shared memory.
inline constexpr std::string_view reservedShared = "warplens_reserved";

/// Each asm statement becomes a call of a new function, which is left to be inlined.
void liftAssembly(llvm::Module& module);

}  // namespace warplens::ptx
