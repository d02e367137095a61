// Undoes what word processors and web pages do to the characters of source code.
#pragma once

#include "engine/frontend/adjustment.h"

#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// Gives text of the same length and lines, with plain characters for the unusual ones that
/// stand outside comments and literals. The adjustments it adds name no file.
std::string repairCharacters(std::string_view text, std::vector<Adjustment>& adjustments);

}  // namespace warplens
