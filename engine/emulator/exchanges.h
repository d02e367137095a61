// The *_sync operations, in which the lanes of a mask meet. They meet by kind and mask, even where
// they come through different instructions.
#pragma once

#include "engine/emulator/warp.h"

namespace warplens {

/// An exchange's immediate. in[0] is the mask and in[1] the value; a shuffle has its lane in in[2]
/// and its clamp and segment in in[3].
enum class Exchange : uint8_t {
    Sync,
    ShuffleIndex,
    ShuffleUp,
    ShuffleDown,
    ShuffleXor,
    All,
    Any,
    Uniform,
    Ballot,
    MatchAny,
    Add,
    Min,
    Max,
    UnsignedMin,
    UnsignedMax,
    And,
    Or,
    Xor,
};

namespace ops {
const Op* exchange(Warp& warp, const Op* op);
/// With a shuffle's operands: whether it takes another lane's value, and does not keep its own.
const Op* shuffleIsInRange(Warp& warp, const Op* op);
}  // namespace ops

/// Lets parked lanes go on whose partners have all come. With `lastChance`, no lane can come any
/// more, so a missing one is reported and done without. False where nobody goes on.
bool completeExchange(Warp& warp, bool lastChance);

}  // namespace warplens
