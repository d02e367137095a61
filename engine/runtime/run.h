// A run, in a process of its own, from compiled code to its last report.
#pragma once

#include "engine/frontend/compiler.h"

namespace warplens {

/// Whether a run will have this symbol for host code.
bool isProvided(const std::string& symbol);

/// Writes Answers to `descriptor`, and ends the process. `host` is null for a lone kernel.
[[noreturn]] void runToEnd(const Request& request, const Translation& device,
                           const Translation* host, const std::string& scratch, int descriptor);

inline bool usesGpu(const Request& request) {
    return request.onGpu || request.purpose == Purpose::Trial;
}

}  // namespace warplens
