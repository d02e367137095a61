// Makes pasted text into C++ without moving anything, so that the lines, columns and offsets of
// findings and edits hold for the text that the user sees.
#pragma once

#include "engine/frontend/adjustment.h"

#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// Takes the place of a `main` that has no return type. The prelude defines it as `int main`.
inline constexpr std::string_view implicitIntMain = "_Mn_";

/// Gives text of the same length and lines, and adds what it changed to `adjustments`.
std::string repairText(const std::string& file, std::string_view text,
                       std::vector<Adjustment>& adjustments);

}  // namespace warplens
