// Launches from device code, which Clang refuses. Each becomes a call that ends the run, so that a
// program goes on as long as it reaches none.
#pragma once

#include "engine/frontend/adjustment.h"

namespace warplens {

/// Rewrites those that the errors point at, and moves no other text. False where there are none.
bool replaceDeviceLaunches(SourceFile& source, const std::vector<Finding>& errors);

}  // namespace warplens
