// The other sizes that a run could as well have had.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// For a lone kernel, whose `setup` is given: fewer elements, more blocks, and smaller blocks. For
/// a program whose launch is overridden: its own sizes.
std::vector<Request> requestsAtOtherSizes(const Request& request, const LoneSetup* setup);

}  // namespace warplens
