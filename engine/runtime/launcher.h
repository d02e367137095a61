// The simulated GPUs: their memory, their copies of the device code, and launches on them.
#pragma once

#include "engine/checks/launch_limits.h"
#include "engine/emulator/machine.h"
#include "engine/frontend/compiler.h"
#include "engine/gpu/gpu.h"
#include "engine/runtime/reporter.h"

#include <atomic>
#include <set>

namespace warplens {

struct LaunchCall {
    const Kernel* kernel = nullptr;
    Shape shape;
    std::vector<uint8_t> arguments;
    int device = 0;
    Place place;
    uint64_t sharedLimit = limits::sharedBytes;
    /// Its blocks may wait for each other with grid.sync().
    bool isCooperative = false;
    /// Where other work may overlap the launch, this hears what it touched.
    std::function<void(Allocation&, const std::string& name, const Site&, ByteRanges)> tellUse;
    /// For a kernel that can only wait: true once others may have changed its memory.
    std::function<bool()> awaitOthers;
};

struct LaunchOutcome {
    std::optional<Words> refusal;
    std::optional<Fault> fault;
};

/// 80 for sm_80.
int architectureOf(const Request& request);

class Launcher : private Surroundings {
public:
    Launcher(const Request& asked, const Translation& compiled, Reporter& results);
    ~Launcher() override;

    /// Opens the real GPU, where the request wants it. Throws Incomplete.
    void chooseDevice();
    Program& program(int device);
    [[nodiscard]] const Translation& deviceSide() const { return translation; }
    [[nodiscard]] bool refuses(const LaunchCall& call) const;
    /// Applies the request's override, and answers its wish for a picture. Throws Incomplete.
    LaunchOutcome launch(LaunchCall& call);
    /// Leaves no trace but in memory and the observer, and gives up on a long kernel.
    void rehearse(LaunchCall& call, Observer& observer);
    /// What kernels printed comes out only when the host waits for them.
    void flushOutput();

    [[nodiscard]] bool isRunning() const { return current != nullptr; }
    [[nodiscard]] bool hasUnflushedOutput() const { return !printed.empty(); }
    /// From a signal handler: true where a launch is running, and will end the run.
    bool askToStop();

    Allocations allocations;
    /// The first GPU of each pair may touch the second's memory.
    std::set<std::pair<int, int>> peers;

private:
    void print(std::string_view text) override;
    [[nodiscard]] bool canReach(int device, int owner) const override;
    void poll(uint64_t blocksDone, Place place) override;
    bool awaitOthers() override;
    void used(const Array& array, const Site& site, ByteRanges ranges) override;
    void applyOverride(Shape& shape, uint64_t number) const;
    LaunchContext contextOf(const LaunchCall& call, uint64_t number);
    LaunchPlan planOf(LaunchCall& call, const LaunchContext& context, Observer* observer);
    /// On the emulator, where there is no other `body`.
    void execute(LaunchCall& call, const LaunchPlan& plan, Findings& findings,
                 const std::function<void(Machine&)>& body = {});
    /// With no findings and no output. False where it faults, or takes long.
    bool emulateQuietly(LaunchCall& call, Observer& observer);
    [[noreturn]] void answerTrial(LaunchCall& call, const LaunchContext& context);
    /// Null where the launch is not measured.
    std::unique_ptr<Meter> meterFor(const Kernel& kernel, uint64_t number);
    void writePtx(const LaunchPlan& plan);

    struct Code;
    const Request& request;
    const Translation& translation;
    Reporter& reporter;
    std::unique_ptr<Code> code;
    std::map<int, Program> programs;
    std::optional<gpu::Gpu> realGpu;
    std::set<const Kernel*> writtenKernels;
    std::map<const Kernel*, uint64_t> launchesOfKernel;
    std::string printed;
    std::atomic<const LaunchContext*> current = nullptr;
    const LaunchCall* currentCall = nullptr;
    std::atomic<bool> stopAsked = false;
    uint64_t polls = 0;
    /// During a rehearsal, the poll at which it ends.
    std::optional<uint64_t> lastPoll;
};

}  // namespace warplens
