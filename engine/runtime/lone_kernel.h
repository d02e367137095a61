// Runs a kernel with no main, on the set-up that engine/lone infers for it.
#pragma once

#include "engine/runtime/launcher.h"

namespace warplens {

/// Throws Incomplete. A choice that does not fit the kernel ends the run as bad usage.
void runLoneKernel(const Request& request, const std::string& symbol, Launcher& launcher,
                   Reporter& reporter);

}  // namespace warplens
