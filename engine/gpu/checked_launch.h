// One launch on the GPU with all checks on: its checking state, the wait, and its results.
#pragma once

#include "engine/emulator/machine.h"
#include "engine/gpu/driver.h"
#include "engine/gpu/kernel_plan.h"

namespace warplens::gpu {

/// GPU memory that launches use in turn.
struct Workspace {
    /// What starts as zero, and what need not.
    DeviceBuffer cleared;
    DeviceBuffer uncleared;
    /// For device malloc, once a kernel has one.
    Allocation* heap = nullptr;
    DeviceBuffer heapUsed;
};

/// A block's shared arrays, and their checking state.
struct SharedLayout {
    SharedLayout(const KernelPlan& plan, const Shape& shape);

    uint32_t dataBytes = 0;
    uint32_t stateBytes = 0;
};

struct CheckedKernel {
    const KernelPlan& plan;
    Config config;
    LoadedKernel loaded;
    uint64_t stateAddress;
};

/// The allocations that the launch may touch, as they are on the GPU now.
using Reached = std::map<Allocation*, Usage>;

/// The body of Machine::run. Throws Fault or Incomplete.
void runChecked(Machine& machine, const CheckedKernel& kernel, const Reached& reached,
                Workspace& workspace);

}  // namespace warplens::gpu
