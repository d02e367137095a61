// Turns remedies into edits of the first source. None is tried here; the window does that.
#pragma once

#include "engine/checks/remedy.h"
#include "engine/model/model.h"

#include <functional>

namespace warplens {

/// For Findings::writeFixes. Both arguments must outlive it.
std::function<std::vector<Offer>(const Remedy&)> fixWriter(const SourceFile& source,
                                                           const Outline& outline);

}  // namespace warplens
