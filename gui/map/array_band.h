// Which elements of each array the map gives a cell, and how they are arranged.
#pragma once

#include "gui/map/band.h"

namespace warplens {

std::vector<Band> arrayBands(const Scene& scene, const MapScope& scope, ArrayShelf& shelf);

}  // namespace warplens
