// Operations that decide who runs next, and those that tell a thread who it is.
#pragma once

#include "engine/emulator/warp.h"

namespace warplens {

/// A barrier's immediate. With a vote, in[0] is each thread's and `out` gets the result.
enum class BarrierVote : uint8_t { None, Count, All, Any };

/// What a loop's round costs of a warp's patience; a loop that polls memory costs more.
inline constexpr int32_t plainRound = 1;
inline constexpr int32_t pollingRound = 512;

namespace ops {

const Op* jump(Warp& warp, const Op* op);
/// To `taken` where in[0] is set. The immediate is its instruction.
Handler branch();
/// Stands first in every loop; the immediate is the round's cost.
const Op* loopHead(Warp& warp, const Op* op);
/// Ends the run where in[0] is 0.
Handler checkProgress();
/// Stands before a store that others can see, so that warps interleave as on hardware.
const Op* takeTurns(Warp& warp, const Op* op);
const Op* barrier(Warp& warp, const Op* op);
/// Calls in[0] with the list at the immediate; the results go to the list after it.
const Op* call(Warp& warp, const Op* op);
/// Gives the list at the immediate.
const Op* leave(Warp& warp, const Op* op);
/// The site names what is missing.
const Op* unsupported(Warp& warp, const Op* op);

/// The immediate in every lane.
Handler constant(bool wide);
/// The kernel argument at the immediate's offset, of as many bytes as its high half says.
Handler argument(bool wide);
/// The address of the local array at the immediate.
const Op* localAddress(Warp& warp, const Op* op);

struct SpecialRegister {
    Handler read = nullptr;
    bool sameInEveryBlock = false;
};
/// By its PTX name, such as "tid.x"; with no handler where it is unknown.
SpecialRegister specialRegister(std::string_view name);

}  // namespace ops

/// Once all threads wait at a barrier that votes.
void countBarrierVotes(Block& block);

}  // namespace warplens
