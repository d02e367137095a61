// The functions that a GPU's runtime gives to device code, and the passes' markers.
#pragma once

#include "engine/emulator/code.h"

namespace warplens::ops {

/// in[0] is the format, and in[1] points to the packed arguments.
const Op* print(Warp& warp, const Op* op);
/// in[0] is the condition's text.
const Op* failAssertion(Warp& warp, const Op* op);
/// The site's name is the condition that has failed, where that is known.
const Op* trap(Warp& warp, const Op* op);
const Op* allocate(Warp& warp, const Op* op);
const Op* release(Warp& warp, const Op* op);

/// in[0] says whether the site's variable is set.
const Op* checkUsed(Warp& warp, const Op* op);
/// in[0] says whether the divisor is other than zero.
const Op* checkDivisor(Warp& warp, const Op* op);
/// Tells the observer that the site's variable now holds in[0].
const Op* assigned(Warp& warp, const Op* op);

}  // namespace warplens::ops
