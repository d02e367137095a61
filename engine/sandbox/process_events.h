// The ways in which a running program's process can come to its end.
#pragma once

#include <cstdint>

namespace warplens {

enum class Crash : uint8_t { BadAddress, Arithmetic, Abort, BadInstruction };

/// All but `exited` are called from a signal handler.
class ProcessEvents {
public:
    virtual ~ProcessEvents() = default;
    /// After the program's own exit handlers and destructors.
    virtual void exited(int code) = 0;
    virtual void crashed(Crash crash, uint64_t address) = 0;
    virtual void stopRequested() = 0;
};

/// From now on; `events` must outlive the process.
void listenToProcess(ProcessEvents& events);

}  // namespace warplens
