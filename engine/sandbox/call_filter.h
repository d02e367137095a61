// The system calls that a confined process may make. All others fail, so it has no network, starts
// no program and reaches no other process.
#pragma once

#include <cstdint>

namespace warplens {

enum class Role : uint8_t { Compiler, Program, ProgramOnGpu };

/// For good, and for all of the process's threads. Throws std::system_error.
void restrictCalls(Role role);

}  // namespace warplens
