// Operations on memory. in[0] is the address and in[1] its root.
#pragma once

#include "engine/emulator/code.h"

namespace warplens::ops {

/// The immediate of a load, store or atomic is its alignment, and this where all lanes are known to
/// have one root.
inline constexpr int64_t sameRoot = int64_t{1} << 32;

/// Of 1, 2, 4 or 8 bytes, or else null.
Handler load(uint32_t bytes);
/// in[2] is the value.
Handler store(uint32_t bytes);
/// in[2] is the operand, in[3] what "cmpxchg" expects, and `out` gets the old value. The operation
/// has LLVM's name, or is "load". Null where it is unknown.
Handler atomic(std::string_view operation, uint32_t bytes);

/// From in[2] with root in[3], in[4] bytes. The source's site follows the op's own.
const Op* copy(Warp& warp, const Op* op);
/// in[4] bytes of value in[2].
const Op* fill(Warp& warp, const Op* op);
/// The local array at the immediate holds no values from here on.
const Op* forget(Warp& warp, const Op* op);

}  // namespace warplens::ops
