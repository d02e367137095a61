// Thousands of threads leave a few pixels for each. A close-up has only the blocks that a finding
// or a step is about, at a size that can be read.
#pragma once

#include "gui/map/band.h"
#include "gui/state/selection.h"

namespace warplens {

bool callsForCloseUp(const Scene& scene, const Focus& focus);

/// Stays with the blocks of `before` for as long as nothing points to others.
MapScope scopeFor(const Scene& scene, const Focus& focus, const MapScope& before, bool isCloseUp);

}  // namespace warplens
