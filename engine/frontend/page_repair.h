// Blanks what a page or a notebook puts around code: fences, margins, prose and commands.
#pragma once

#include "engine/frontend/adjustment.h"

namespace warplens {

/// Keeps the text's length and lines. The adjustments it adds name no file.
void removePageText(std::string& text, std::vector<Adjustment>& adjustments);

}  // namespace warplens
