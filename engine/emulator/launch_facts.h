// Answers the checks' questions about a kernel's code from its IR.
#pragma once

#include "engine/checks/code_facts.h"
#include "engine/emulator/program.h"

namespace warplens {

/// It keeps what it needs of the launch, and so outlives it.
std::shared_ptr<const CodeFacts> launchFacts(const Program& program, const Kernel& kernel,
                                             const Shape& shape, std::vector<uint8_t> arguments);

}  // namespace warplens
