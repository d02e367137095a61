// The places for a new barrier as menu entries, for the margin and the sync panel alike.
#pragma once

#include <cstddef>
#include <vector>

class QMenu;

namespace warplens {

class Workbench;

/// `places` count through Outline::barrierSlots.
void fillBarrierMenu(QMenu& menu, Workbench& workbench, const std::vector<size_t>& places);

}  // namespace warplens
