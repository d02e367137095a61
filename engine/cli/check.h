// One check from the command line.
#pragma once

#include "engine/cli/invocation.h"

namespace warplens {

/// Runs the program on this process's streams, reports, and gives the exit status.
int check(const Invocation& invocation);

}  // namespace warplens
