// Runs launches on a real GPU, with the emulator's checks.
#pragma once

#include "engine/emulator/machine.h"

namespace warplens::gpu {

class Gpu {
public:
    /// Throws Incomplete where there is none to use. After this the process must not fork.
    Gpu();
    ~Gpu();

    [[nodiscard]] const Card& card() const;

    [[nodiscard]] bool hasCompiled(const LaunchPlan& launch);
    /// Throws Incomplete.
    void compile(const LaunchPlan& launch);

    /// Sends a compiled kernel's arrays over, which a real launch finds done. Gives the
    /// launch itself, as the body of Machine::run. Throws Incomplete.
    std::function<void(Machine&)> prepare(const LaunchPlan& launch, Allocations& allocations,
                                          const Surroundings& surroundings);

private:
    struct State;
    std::unique_ptr<State> state;
};

/// What `prepare` would give the driver of an sm_NN card, without an observer and with one. It
/// needs no GPU.
std::array<std::string, 2> checkedPtx(const LaunchPlan& launch, int architecture);

}  // namespace warplens::gpu
