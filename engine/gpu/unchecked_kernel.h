// A kernel as nvcc would compile it, with no checks, on a copy of a launch's memory.
#pragma once

#include "engine/emulator/machine.h"
#include "engine/gpu/driver.h"
#include "engine/gpu/kernel_plan.h"

#include <deque>

namespace warplens::gpu {

/// The bytes of all that a launch can reach, from before it.
using Snapshot = std::map<const Allocation*, std::vector<uint8_t>>;

/// Unoptimised, every access stays where the source has it, as with nvcc -G.
std::string uncheckedPtx(const KernelPlan& plan, bool optimises, int architecture);

class UncheckedKernel {
public:
    UncheckedKernel(const LaunchPlan& launch, const KernelPlan& plan, const Snapshot& before,
                    bool optimises, int architecture);

    /// From the snapshot. Gives the kernel's time in milliseconds. Throws Incomplete.
    double run(const Shape& shape);
    /// After a run.
    [[nodiscard]] std::vector<uint8_t> bytesOf(const Allocation& allocation) const;

    LoadedKernel loaded;

private:
    /// Changes the program's pointers among these bytes to the real ones.
    void translate(std::span<uint8_t> bytes) const;

    bool isCooperative;
    std::deque<DeviceBuffer> buffers;
    /// By the program's address.
    std::map<uint64_t, std::pair<const Allocation*, uint64_t>> places;
    Snapshot start;
    std::vector<uint8_t> arguments;
    std::vector<void*> parameters;
    std::array<CUevent, 2> events{};
};

}  // namespace warplens::gpu
