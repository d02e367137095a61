// A whole array in small on the map, with its mistakes, and a frame around the part that has cells.
#pragma once

#include "gui/arrays/array_image.h"
#include "gui/map/map_layout.h"

namespace warplens {

/// For an inset that is no bar.
Camera cameraOf(const MapLayout::Inset& inset, const ArrayImage& image);

void paintInset(QPainter& painter, const MapLayout::Inset& inset, const ArrayImage& image);

}  // namespace warplens
