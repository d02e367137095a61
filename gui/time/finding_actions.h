// The buttons on a finding's card that lead to its step, and to the two orders of a race.
#pragma once

#include "engine/model/model.h"

class QWidget;

namespace warplens {

class Workbench;

/// Null where the finding has neither.
QWidget* makeFindingActions(Workbench& workbench, const Finding& finding);

}  // namespace warplens
