// Why two accesses race, where the kernel's code shows it.
#pragma once

#include "engine/checks/kernel_wording.h"
#include "engine/checks/remedy.h"

namespace warplens::causes {

/// A few sentences, or nothing.
Cause ofRace(const LaunchContext& launch, const Race& race);

}  // namespace warplens::causes
