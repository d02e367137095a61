// Turns what the engine guessed about a lone kernel into settings. A guess follows the code, so it
// would differ between a mistake and its repair.
#pragma once

#include "gui/state/document.h"

namespace warplens {

/// The grid, the block and the scalars. Arrays and shared memory still follow them.
RunSettings withSizes(RunSettings settings, const LoneSetup& setup);
/// Leaves nothing to guess.
RunSettings withWholeSetup(RunSettings settings, const LoneSetup& setup);

}  // namespace warplens
