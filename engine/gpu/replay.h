// Puts what a GPU has told through the emulator's own checks and observers, so that both devices
// judge and word alike. The machine's warps stand in for the GPU's, and run no code.
#pragma once

#include "engine/emulator/machine.h"
#include "engine/gpu/device/protocol.h"

namespace warplens::gpu {

class Replay {
public:
    Replay(Machine& idle, bool judgesRaces) : machine(idle), traces(judgesRaces) {}

    /// In the order of the log.
    void follow(const Event& event);
    void endBlocks();
    /// Makes its finding. Throws Fault or Incomplete where it ended the launch.
    void tell(const Event& problem, uint32_t count);
    /// From a pointer to the end of the text; empty where it leads to no global memory.
    std::string_view textAt(uint64_t address);

private:
    struct Running {
        Block block;
        uint32_t barriers = 1;
    };

    Warp& warpOf(const Event& event);
    void access(Warp& warp, const Event& event);

    Machine& machine;
    bool traces;
    std::map<uint64_t, std::unique_ptr<Running>> running;
    std::vector<std::unique_ptr<Running>> spare;
};

}  // namespace warplens::gpu
