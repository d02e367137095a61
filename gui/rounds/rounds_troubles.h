// What is amiss in a block's rounds. The rounds know of that block alone, and the picture of the
// whole launch adds the rest.
#pragma once

#include "gui/state/scene.h"

#include <map>

namespace warplens {

/// Places in Rounds::rows and in that row's cells.
using RoundPlace = std::pair<uint32_t, uint32_t>;

enum class CellTrouble : uint8_t {
    None,
    /// Made from a value that was read before its round had written it.
    Early,
    /// The next three are read although they lie outside the array, hold no value, or are
    /// written by another block.
    Outside,
    Unset,
    OtherBlock,
    /// Its element has a race that no arrow shows.
    Race
};

/// Some value that the row is made from is not guarded by a barrier.
bool isUnordered(const RoundRow& row);

ElementRef elementOf(const Rounds& rounds, RoundPlace place);

/// Only the cells that have one.
std::map<RoundPlace, CellTrouble> troublesOf(const Rounds& rounds, const Scene& scene);

}  // namespace warplens
