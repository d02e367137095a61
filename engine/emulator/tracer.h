// The slow way to run a warp, with a look at every operation: for counting steps, following values,
// and holding a thread back. Blocks that need none of these never come here.
#pragma once

#include "engine/emulator/value_flow.h"

namespace warplens {

class Tracer {
public:
    explicit Tracer(Machine& owner);

    [[nodiscard]] bool traces(uint64_t block) const;
    void run(Warp& warp, const Op* op);
    void blockEnded(uint64_t block);
    /// Nothing else can run, so a held thread goes on. False where none is held.
    bool letGo();
    /// Null where the warp's values are not followed.
    ValueFlow* flowOf(const Warp& warp);

private:
    struct SiteFacts {
        bool isKnown = false;
        bool accesses = false;
        /// In the first source; 0 where it has none.
        uint32_t line = 0;
    };

    SiteFacts factsOf(const Op& op);
    /// Whether the held thread is about to touch its element, and has to wait.
    bool holdsBack(Warp& warp, const Op& op);
    [[nodiscard]] bool otherCanGoOn(const Block& block) const;

    Machine& machine;
    std::optional<ValueFlow> flow;
    std::vector<SiteFacts> sites;
    const Hold* hold;
    bool isHolding = false;
};

}  // namespace warplens
