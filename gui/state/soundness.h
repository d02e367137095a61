// The verifier vouches for a buffer's structure. These vouch for the numbers that views index and
// divide by: a saved run may be anyone's, and a running program can write to its engine's pipe.
#pragma once

#include "engine/model/model.h"

namespace warplens {

bool isSound(const Request& request);
bool isSound(const wire::BodyUnion& body);

}  // namespace warplens
