// Reads an access's offset out of the IR, as a sum over the thread's coordinates.
#pragma once

#include "engine/checks/code_facts.h"
#include "engine/emulator/kernel.h"

namespace warplens {

/// `kernel` has the arguments' places, and is null where the access stands in another function.
IndexForm readIndex(const Site& site, const Shape& shape, const Kernel* kernel,
                    std::span<const uint8_t> arguments);

}  // namespace warplens
