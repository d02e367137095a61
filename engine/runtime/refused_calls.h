// Turns what the sandbox refuses into findings, at the line that asked. The refusing itself is the
// kernel's work.
#pragma once

#include "engine/runtime/runtime.h"

#include <filesystem>

namespace warplens {

/// They take the place of the C library's in a confined program.
const Calls& refusedCalls();

/// Reports, and gives -1 as the failed call would.
int refuseProgram(Runtime& runtime, const char* command);

/// Sends the program's files to `scratch`, and reports those that it is refused.
void watchFiles(Runtime& runtime, const std::filesystem::path& scratch);

}  // namespace warplens
