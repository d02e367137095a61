// A wrong index that the launch's sizes happen to hide.
#pragma once

#include "engine/checks/findings.h"
#include "engine/checks/observer.h"

namespace warplens {

/// For an array that the launch has written.
void noteCoincidence(Findings& findings, const LaunchContext& launch, const Array& array);

}  // namespace warplens
