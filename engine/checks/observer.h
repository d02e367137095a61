// Whoever wants to see inside a launch. Observing never changes what happens.
#pragma once

#include "engine/checks/code_facts.h"
#include "engine/checks/site.h"

#include <span>

namespace warplens {

/// A launch, as checks and observers know it.
struct LaunchContext {
    uint32_t number = 0;
    std::string kernel;
    /// Of the launch; nowhere for a lone kernel.
    Place place;
    Shape shape;
    const Sites* sites = nullptr;
    std::shared_ptr<const CodeFacts> facts;

    [[nodiscard]] const Site& siteOf(const Touch& touch) const { return (*sites)[touch.site]; }
};

class Observer {
public:
    virtual ~Observer() = default;

    virtual void began(const LaunchContext& /*launch*/) {}
    /// The launch can now reach this global or constant array, and has not touched it yet. For its
    /// parameters this comes before `began`.
    virtual void bound(const Array& /*array*/) {}
    /// Whether `touched`, `assigned` and `blockEnded` are to be called for this block.
    [[nodiscard]] virtual bool watches(uint64_t block) const = 0;
    /// The same as a rising list, for a device that has to know before it starts.
    [[nodiscard]] virtual std::vector<uint64_t> watchedBlocks() const { return {}; }
    /// True where all that it learns of the blocks after the watched ones is their mistakes and
    /// what they leave in memory. These may then run on several cores.
    [[nodiscard]] virtual bool letsBlocksRunAhead() const { return false; }
    /// The device had no room for the later accesses.
    virtual void missedSome() {}
    /// `value` is what was read, or is now stored; null outside the array.
    virtual void touched(const Touch& /*touch*/, const uint8_t* /*value*/) {}
    /// Whether it does without `touched` for these lanes' reads inside the array. `first` is the
    /// warp's first thread.
    virtual bool passesOver(const Array& /*array*/, uint32_t /*site*/, ThreadRef /*first*/,
                            uint32_t /*lanes*/) {
        return false;
    }
    /// For every block: this access stops the launch. It may have no array.
    virtual void faulted(const Touch& /*touch*/) {}
    /// A variable got a value; the site has its name and type.
    virtual void assigned(ThreadRef /*thread*/, uint32_t /*site*/, uint64_t /*value*/) {}
    /// For every block, watched or not.
    virtual void flagged(const Touch& /*touch*/, Mark /*mark*/) {}
    /// Race records from before `floor` are not this block's, or this launch's.
    virtual void blockEnded(uint64_t /*block*/, std::span<const Array* const> /*sharedArrays*/,
                            int32_t /*floor*/) {}
    virtual void ended(std::span<const Array* const> /*arrays*/, int32_t /*floor*/) {}
};

}  // namespace warplens
