// Turns what a device noticed during one launch into findings.
#pragma once

#include "engine/checks/kernel_wording.h"

#include <set>

namespace warplens {

/// Thrown in a block that runs ahead of its turn, where it would leave a mark on the run.
struct NeedsItsTurn {};

class KernelChecks {
public:
    /// The observer may be null.
    KernelChecks(Findings& sink, const LaunchContext& context, Observer* watcher)
        : findings(sink), launch(context), observer(watcher) {}

    void outOfBounds(const Touch& touch);
    void misaligned(const Touch& touch);
    /// With no array, the site's own variable was read.
    void unsetRead(const Touch& touch);
    void race(const Race& race);
    void strayPointer(const Touch& touch, Stray why, std::string_view pointer,
                      const Allocation* allocation);
    void invalidFree(const Touch& touch);
    void divisionByZero(const Touch& touch);
    void assertion(const Touch& touch, std::string_view condition);
    void differentBarriers(const Touch& one, const Touch& other);
    void barrierAfterExit(const Touch& waiting, uint32_t exited);
    void laneNeverArrives(const Touch& waiting, ThreadRef missing, uint32_t mask);
    void hang(const Touch& stuck, Stall stall);
    void callerNotInMask(const Touch& caller, uint32_t mask);
    /// At the end of a launch that has written to the array.
    void stored(const Array& array);

    /// How many occurrences each call above stands for.
    uint64_t repeats = 1;
    /// All of them throw NeedsItsTurn.
    bool runsAhead = false;
    void expectTurn() const {
        if (runsAhead) {
            throw NeedsItsTurn();
        }
    }

private:
    [[nodiscard]] Place placeOf(const Touch& touch) const;
    bool wrapsAround(const Touch& touch);
    template <typename Say>
    Finding& add(std::string_view kind, Severity severity, const Touch& touch, const Say& say);

    Findings& findings;
    const LaunchContext& launch;
    Observer* observer;
    /// Reads of unset bytes that a racing store sets are the race's doing.
    std::set<uint32_t> racingReads;
    /// The shared arrays that a dropped store may have left unset.
    std::set<uint32_t> overrunArrays;
    /// What causes::wrapsAround says, by site and array.
    std::map<std::pair<uint32_t, uint32_t>, bool> wrapping;
    /// The threads that have read a pointer that nothing set.
    std::set<std::pair<uint64_t, uint32_t>> unsetPointerHolders;
};

}  // namespace warplens
