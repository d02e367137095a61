// What the hardware really does with one launch: its distinct results over many unchecked runs,
// beside the emulator's, and its time at several block sizes.
#pragma once

#include "engine/emulator/machine.h"

namespace warplens::gpu {

/// `emulate` runs the launch on the emulator with an observer, and says whether it came to its end.
/// The launch's memory is left as the emulator leaves it.
Trial runTrial(const LaunchPlan& launch, Allocations& allocations, const Card& card,
               uint32_t repeats, const std::function<bool(Observer&)>& emulate);

/// Both builds that a trial would give the driver; it needs no GPU.
std::array<std::string, 2> uncheckedPtx(const LaunchPlan& launch, int architecture);

}  // namespace warplens::gpu
