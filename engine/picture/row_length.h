// Finds the matrices among the flat arrays of a 2D launch.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// A row is as long as the step between neighbouring threads' elements, or between one thread's.
void inferRowLengths(Picture& picture);

}  // namespace warplens
