// How the command ends, whether it checks one program or grades many.
#pragma once

#include <csignal>
#include <cstdint>

namespace warplens {

enum ExitStatus : uint8_t { Clean, Mistaken, Refused, Unfinished };

/// Set by a signal that asks the command to stop.
inline volatile std::sig_atomic_t interrupted = 0;

}  // namespace warplens
