// Finds the matrices and volumes among a launch's flat arrays.
#pragma once

#include "engine/checks/code_facts.h"
#include "engine/model/model.h"

#include <span>

namespace warplens {

/// In a 2D launch a row is as long as the step between neighbouring threads' elements, or between
/// one thread's.
void inferRowLengths(Picture& picture, const Shape& shape);

/// From how the code indexes an array: its rows in a 1D launch that loops along or across them,
/// and its slices in a 3D launch.
void inferFromIndices(ArrayPicture& array, const Shape& shape, std::span<const IndexForm> indices);

}  // namespace warplens
