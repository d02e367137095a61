// Operations that depend on nothing but their operands, with the results that hardware gives.
#pragma once

#include "engine/emulator/code.h"

namespace warplens {

/// Null where there is none. Names are LLVM's, followed by the register types: "add.i32",
/// "icmp.slt.i64", "sitofp.i32.f64", "fma.f32". Those of nvvm come with no rounding mode or
/// flush mark: "nvvm.f2i", "nvvm.ex2.approx.f".
Handler arithmetic(std::string_view name);

/// in[0] + in[1] * scale + constant, with the scale in the immediate's low half and the constant
/// in its high half. The index has 32 bits.
Handler indexHandler(bool isSigned);

/// Sets the immediate, one of <cfenv>'s modes, for the operations that follow.
const Op* setRounding(Warp& warp, const Op* op);

}  // namespace warplens
