// Fences, and the accesses that threads signal with.
#pragma once

#include "engine/emulator/warp.h"

namespace warplens {

namespace ops {

/// The immediate is its Scope.
const Op* fence(Warp& warp, const Op* op);

/// Follows the atomic or volatile access of the same site. in[0] is the address, and in[1] is set
/// where the access has stored.
const Op* signal(Warp& warp, const Op* op);

}  // namespace ops

/// What one lane's atomic or volatile access does for hand-offs.
void passSignal(Warp& warp, uint32_t lane, const Site& site, uint64_t address, bool observes,
                bool stores);

/// __syncwarp orders the earlier accesses of `members`, and all that those knew of.
void orderLanes(Warp& warp, LaneMask members);

}  // namespace warplens
