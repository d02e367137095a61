#include "engine/lone/trial_run.h"

#include "engine/checks/launch_limits.h"
#include "engine/emulator/launch_facts.h"
#include "engine/emulator/machine.h"
#include "engine/model/incomplete.h"

namespace warplens::lone {
namespace {

constexpr uint64_t mostTouches = 4'000'000;
constexpr uint64_t mostPolls = 2'000;
/// An index beyond this is a mistake, not a wish for a longer array.
constexpr int64_t farthestWanted = int64_t{1} << 28;

class Trier : public Observer, public Surroundings {
public:
    TrialRun run(const Bench& bench, const Kernel& kernel, Inputs& inputs, bool brief) {
        isBrief = brief;
        const Shape& shape = inputs.setup.shape;
        if (launchProblem(kernel.name, shape, kernel.staticSharedBytes, limits::sharedBytes,
                          kernel.mostThreads)) {
            return {};
        }
        std::vector<uint8_t> arguments = inputs.allocate();
        for (size_t place = 0; isBrief && place < kernel.inputs.size(); ++place) {
            if (kernel.inputs[place].isPointer) {
                reaches[&inputs.array(place)] = &result.arrays[place];
            }
        }
        launch = {
            0,     kernel.name,          {},
            shape, &bench.program.sites, launchFacts(bench.program, kernel, shape, arguments)};
        LaunchPlan plan{bench.program, kernel, launch, arguments};
        plan.order = isBrief ? Order::Reverse : Order::Lockstep;
        plan.observer = isBrief ? this : nullptr;
        plan.isCooperative = kernel.syncsGrid;
        Findings findings;
        try {
            Machine(plan, bench.allocations, findings, *this).run();
            result.cameToEnd = true;
        } catch (const Fault&) {       // NOLINT(bugprone-empty-catch): it is among the findings
        } catch (const Incomplete&) {  // NOLINT(bugprone-empty-catch): the real launch will say why
        }
        result.mistakes = findings.sorted();
        std::erase_if(result.mistakes,
                      [](const Finding& finding) { return finding.severity == Severity::Note; });
        return std::move(result);
    }

    [[nodiscard]] bool watches(uint64_t /*block*/) const override { return true; }

    void touched(const Touch& touch, const uint8_t* /*value*/) override {
        spend(++touches, mostTouches);
        const int64_t end = touch.offset + touch.bytes;
        if (const auto found = reaches.find(touch.array->allocation);
            touch.offset < 0 && found != reaches.end()) {
            found->second->before =
                std::max<uint64_t>(found->second->before, -touch.array->indexAt(touch.offset));
        }
        if (end <= 0 || touch.array->indexAt(end) >= farthestWanted) {
            return;
        }
        if (touch.array->isDynamicShared) {
            result.dynamicSharedBytes = std::max<uint64_t>(result.dynamicSharedBytes, end);
        } else if (const auto found = reaches.find(touch.array->allocation);
                   found != reaches.end()) {
            Reach& reach = *found->second;
            reach.extent = std::max<uint64_t>(reach.extent, touch.array->indexAt(end - 1) + 1);
            const bool reads = launch.siteOf(touch).kind == AccessKind::Read;
            reach.isRead |= reads;
            reach.writes += reads ? 0 : std::max(touch.bytes / touch.array->type.size, 1U);
        }
    }

    void print(std::string_view /*text*/) override {}
    [[nodiscard]] bool canReach(int /*device*/, int /*owner*/) const override { return true; }
    void poll(uint64_t /*blocksDone*/, Place /*place*/) override { spend(++polls, mostPolls); }
    bool awaitOthers() override { return false; }
    void used(const Array& /*array*/, const Site& /*site*/, ByteRanges /*ranges*/) override {}

private:
    void spend(uint64_t used, uint64_t most) const {
        if (isBrief && used > most) {
            throw Incomplete(Status::Stopped, "");
        }
    }

    bool isBrief = false;
    LaunchContext launch;
    TrialRun result;
    std::map<const Allocation*, Reach*> reaches;
    uint64_t touches = 0;
    uint64_t polls = 0;
};

}  // namespace

TrialRun tryBriefly(const Bench& bench, const Kernel& kernel, Inputs& inputs) {
    return Trier().run(bench, kernel, inputs, true);
}

TrialRun runUnseen(const Bench& bench, const Kernel& kernel, Inputs& inputs) {
    return Trier().run(bench, kernel, inputs, false);
}

}  // namespace warplens::lone
