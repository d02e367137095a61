// The few of Clang's warnings that nearly always mean a slip of the pen, in a learner's words.
#pragma once

#include "engine/model/model.h"

#include <optional>

namespace warplens {

/// The `suspicious-code` note for the warning with this id and text, yet without its place.
std::optional<Finding> slipNote(unsigned warning, const std::string& text);

}  // namespace warplens
