// Cuts a launch into steps: in each, some lanes of a warp run one line. Only the chosen blocks are
// stepped, and all that others do between two of their steps is one step.
#pragma once

#include "engine/checks/site.h"

#include <array>
#include <map>
#include <optional>

namespace warplens {

/// Numbers that travel with the values of one block, from loads through all arithmetic to stores.
/// 0 is the label of a value that comes from no memory.
class Labels {
public:
    using Row = std::array<uint32_t, lanesPerWarp>;

    virtual ~Labels() = default;
    /// The label of a value that is made from both.
    virtual uint32_t join(uint32_t one, uint32_t other) = 0;

    uint64_t block = 0;
    /// While an access is observed: what each lane stores, and afterwards what it has loaded.
    Row carried{};
};

class StepListener {
public:
    virtual ~StepListener() = default;

    /// Memory is as the step leaves it.
    virtual void stepEnded(const Step& /*step*/) {}
    /// These lanes begin a round of a loop.
    virtual void looped(uint64_t /*block*/, uint32_t /*warp*/, uint32_t /*lanes*/) {}
    virtual void barrierOpened(uint64_t /*block*/, uint32_t /*line*/) {}
    /// Null where it follows no values.
    virtual Labels* labels() { return nullptr; }
};

class StepClock {
public:
    /// Where the lanes of a warp stand.
    struct Standing {
        uint64_t block = 0;
        uint32_t warp = 0;
        uint32_t live = 0;
        uint32_t waiting = 0;
    };

    /// The blocks rise.
    explicit StepClock(std::vector<uint64_t> blocks) : stepped(std::move(blocks)) {}

    /// The step that is under way or ending; 0 before the first.
    [[nodiscard]] uint64_t now() const { return count; }
    /// The latest site of that step; null where it has none.
    [[nodiscard]] const Site* site() const { return latestSite; }
    /// A block's place among the stepped ones.
    [[nodiscard]] std::optional<uint32_t> placeOf(uint64_t block) const;
    /// Race records from before this time are not the launch's or, in shared memory, the block's.
    [[nodiscard]] int32_t floorOf(Space space, uint64_t block) const;
    /// The launch is cut short, by an Incomplete, before any step after this one begins.
    void stopAfter(uint64_t step) { last = std::min(last, step); }

    StepListener* listener = nullptr;

    // What the emulator tells.
    void resumes(uint64_t block, int32_t launchFloor, int32_t blockStart);
    /// These lanes are about to do something on this line; 0 is inside a library.
    void runs(const Standing& warp, uint32_t lanes, uint32_t line, const Site& at);
    void rests(const Standing& warp);
    void loops(uint64_t block, uint32_t warp, uint32_t lanes);
    void opensBarrier(uint64_t block, uint32_t line);
    void endsBlock(uint64_t block);
    void endsLaunch() { close(true); }

private:
    [[nodiscard]] bool isIn(uint64_t block) const;
    void open(const Standing& warp, uint32_t lanes, uint32_t line);
    void close(bool endsTurn);

    std::vector<uint64_t> stepped;
    std::map<uint64_t, int32_t> starts;
    int32_t floor = 0;
    uint64_t count = 0;
    uint64_t last = UINT64_MAX;

    // The step under way.
    bool isOpen = false;
    /// Whatever comes next is another step.
    bool isFull = false;
    bool hasLooped = false;
    Standing standing;
    uint32_t runningLanes = 0;
    uint32_t runningLine = 0;
    uint8_t endings = 0;
    const Site* latestSite = nullptr;
};

}  // namespace warplens
