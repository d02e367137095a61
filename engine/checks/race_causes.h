// Why two accesses race, where the kernel's code shows it.
#pragma once

#include "engine/checks/kernel_wording.h"

namespace warplens::causes {

/// A few sentences, or nothing.
std::string ofRace(const LaunchContext& launch, const Race& race);

}  // namespace warplens::causes
