// What a kernel can touch and how, which decides what its checks on a GPU need.
#pragma once

#include "engine/emulator/program.h"
#include "engine/gpu/device/protocol.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Value;
}

namespace warplens::gpu {

/// How an array is accessed.
struct Usage {
    bool reads = false;
    bool writes = false;
    bool updates = false;
    /// Every access's offset and width is a multiple of this.
    uint32_t grain = 16;

    void add(const Usage& other);
    [[nodiscard]] bool changes() const { return writes || updates; }
    /// One bit for each Plane that a race could show in, or that would get any record at all.
    [[nodiscard]] uint32_t planes(bool all) const;
};

struct KernelPlan {
    /// It lowers all that the kernel may call, since the GPU uses the emulator's sites.
    KernelPlan(Program& program, const Kernel& kernel);

    /// A root whose value is known before the launch: a parameter or a constant.
    struct Root {
        const llvm::Value* value;
        /// The constant, or else where the pointer is among the arguments.
        uint64_t address = 0;
        std::optional<uint32_t> argument;
        Usage usage;

        [[nodiscard]] uint64_t addressWith(std::span<const uint8_t> arguments) const;
    };

    /// Of the allocations that a launch with these arguments can reach.
    [[nodiscard]] std::map<Allocation*, Usage> reach(Allocations& allocations,
                                                     std::span<const uint8_t> arguments) const;
    /// Negative for a root that has to be looked up.
    [[nodiscard]] int slotOf(const llvm::Value* root) const;

    /// The kernel first.
    std::vector<const llvm::Function*> functions;
    llvm::DenseMap<const llvm::Instruction*, llvm::SmallVector<uint32_t, 1>> sites;
    uint32_t accessCount = 0;
    uint32_t siteCount = 0;
    std::vector<Root> roots;
    /// Through pointers that it finds in memory.
    std::optional<Usage> anywhere;
    /// But for what depends on the launch.
    Config config{};
    std::vector<Extent> sharedExtents;
    std::vector<Extent> localExtents;
    uint32_t staticSharedBytes = 0;
    bool prints = false;
    bool allocates = false;
};

/// Which operand of a warp call is its mask; none for other instructions.
std::optional<unsigned> maskOperand(const llvm::Instruction& instruction);

}  // namespace warplens::gpu
