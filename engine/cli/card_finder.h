// Which GPU this computer has. A child asks the driver, since a process that has cannot fork.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// Only the first call takes time.
const Card& localCard();

/// Gives a request for the GPU that card's architecture, unless it names one.
void aimAtCard(Request& request);

}  // namespace warplens
