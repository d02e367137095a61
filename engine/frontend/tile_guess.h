// Guessed constants that depend on each other: an input tile is an output tile with its halo.
#pragma once

#include "engine/model/model.h"

#include <string_view>

namespace warplens {

/// Makes the guesses among `constants` suit each other, the rest of them, and the numbers that
/// the source `text` and the request define.
void fitTiles(std::vector<NamedConstant>& constants, std::string_view text, const Request& request);

}  // namespace warplens
