// Runs a kernel with no main: its scalars and arrays come from its signature and the request.
#pragma once

#include "engine/runtime/launcher.h"

namespace warplens {

/// Throws Incomplete. A choice that does not fit the kernel ends the run as bad usage.
void runLoneKernel(const Request& request, const std::string& symbol, Launcher& launcher,
                   Reporter& reporter);

}  // namespace warplens
