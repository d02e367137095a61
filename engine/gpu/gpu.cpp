#include "engine/gpu/gpu.h"

#include "engine/gpu/checked_launch.h"
#include "engine/gpu/instrumenter.h"
#include "engine/gpu/mirror.h"
#include "engine/model/incomplete.h"

namespace warplens::gpu {
namespace {

/// So that blocks of 1,024 threads still launch.
constexpr int mostRegisters = 64;
constexpr uint64_t heapBytes = 64 << 20;
/// For the probes' own shared variables.
constexpr int reservedSharedBytes = 10 << 10;
/// What a call that is not inlined may take of the real stack.
constexpr size_t bytesPerCall = 384;
/// Every GPU from Turing on has this much for a block.
constexpr int leastSharedBytes = 64 << 10;

Config configFor(const KernelPlan& plan, const LaunchPlan& launch, int sharedRoom) {
    const SharedLayout layout(plan, launch.launch.shape);
    Config config = plan.config;
    config.spills =
        std::cmp_greater(layout.dataBytes + layout.stateBytes + reservedSharedBytes, sharedRoom);
    config.watches = launch.observer != nullptr;
    return config;
}

}  // namespace

struct Gpu::State {
    Card card = openCard();
    int sharedRoom = cardAttribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
    size_t stackBytes = 0;
    Workspace workspace;
    std::map<const Kernel*, KernelPlan> plans;
    std::map<std::tuple<const Kernel*, bool, bool>, CheckedKernel> kernels;

    const KernelPlan& planOf(const LaunchPlan& launch) {
        return plans.try_emplace(&launch.kernel, launch.program, launch.kernel).first->second;
    }

    std::tuple<const Kernel*, bool, bool> keyOf(const LaunchPlan& launch) {
        const Config config = configFor(planOf(launch), launch, sharedRoom);
        return {&launch.kernel, config.spills, config.watches};
    }
};

Gpu::Gpu() : state(std::make_unique<State>()) {}

Gpu::~Gpu() = default;

const Card& Gpu::card() const {
    return state->card;
}

bool Gpu::hasCompiled(const LaunchPlan& launch) {
    return state->kernels.contains(state->keyOf(launch));
}

void Gpu::compile(const LaunchPlan& launch) {
    if (launch.kernel.argumentBytes > mostArgumentBytes) {
        throw Incomplete(Status::Unsupported,
                         launch.kernel.name + " has more than 8 KB of arguments.");
    }
    const KernelPlan& plan = state->planOf(launch);
    const Config config = configFor(plan, launch, state->sharedRoom);
    const LoadedKernel loaded(checkedPtx(launch.program, launch.kernel, plan, config,
                                         static_cast<int>(state->card.architecture)),
                              true, mostRegisters);
    state->kernels.emplace(state->keyOf(launch),
                           CheckedKernel{plan, config, loaded, loaded.addressOf("launchState")});
    if (config.makesCalls) {
        state->stackBytes = std::max(
            state->stackBytes, loaded.attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES) +
                                   size_t{2} * config.stackBytes + deepestCall * bytesPerCall);
        WARPLENS_DRIVER(cuCtxSetLimit)(CU_LIMIT_STACK_SIZE, state->stackBytes);
    }
}

std::function<void(Machine&)> Gpu::prepare(const LaunchPlan& launch, Allocations& allocations,
                                           const Surroundings& surroundings) {
    const KernelPlan& plan = state->planOf(launch);
    Workspace& workspace = state->workspace;
    if (plan.allocates && (workspace.heap == nullptr || workspace.heap->freed)) {
        workspace.heap = &allocations.add(Allocation::Kind::Heap, launch.device, heapBytes,
                                          Storage::Start::Unset);
        clear(workspace.heapUsed.reserve(sizeof(uint64_t)), sizeof(uint64_t));
    }
    Reached reached = plan.reach(allocations, launch.arguments);
    std::erase_if(reached, [&](const auto& entry) {
        return !entry.first->hostCanTouch() &&
               !surroundings.canReach(launch.device, entry.first->device);
    });
    for (const auto& [allocation, usage] : reached) {
        Mirror::of(*allocation);
    }
    awaitGpu([] {});
    return [&checked = state->kernels.at(state->keyOf(launch)), reached = std::move(reached),
            &workspace](Machine& machine) { runChecked(machine, checked, reached, workspace); };
}

std::array<std::string, 2> checkedPtx(const LaunchPlan& launch, int architecture) {
    const KernelPlan plan(launch.program, launch.kernel);
    const auto build = [&](bool watches) {
        Config config = configFor(plan, launch, leastSharedBytes);
        config.watches = watches;
        return checkedPtx(launch.program, launch.kernel, plan, config, architecture);
    };
    return {build(false), build(true)};
}

}  // namespace warplens::gpu
