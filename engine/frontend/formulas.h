// Brings the formulas of a template's instantiations, and of a header's inclusions, down to one.
#pragma once

#include "engine/frontend/compiler.h"

namespace warplens {

/// Leaves one formula for each place and text. A constant on whose number the merged formulas
/// disagree becomes plain text.
void mergeFormulas(Translation& translation);

}  // namespace warplens
