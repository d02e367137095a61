// The options for the sandbox, the limits and the installation.
#pragma once

#include "engine/cli/invocation.h"

// NOLINTNEXTLINE(readability-identifier-naming): the library's own name
namespace CLI {
class App;
}  // namespace CLI

namespace warplens {

void describeSandboxOptions(CLI::App& app, Invocation& invocation);

}  // namespace warplens
