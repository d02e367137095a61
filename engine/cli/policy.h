// What the sandbox lets a request's compilers and its run do. The calls that confine are made in
// the child, before it starts a thread, and do nothing for an unconfined request.
#pragma once

#include "engine/model/model.h"

#include <filesystem>

namespace warplens {

/// The folder of the first source; empty for text that is in no file.
std::filesystem::path ownFolder(const Request& request);

void confineCompiler(const Request& request);

/// All but the system calls, which the run restricts once the GPU's driver has started.
void confineRun(const Request& request, const std::filesystem::path& scratch);

/// Rewords a compile error that the sandbox caused.
void explainRefusal(Finding& error);

}  // namespace warplens
