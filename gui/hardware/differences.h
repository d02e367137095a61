// How a trial's outcomes differ from its reference. Float atomics add in another order each time,
// so a difference in the last digits is told from a wrong result.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// Rising in seriousness.
enum class Difference : uint8_t { None, Rounding, Real };

Difference differenceOf(const ElementType& type, const uint8_t* expected, const uint8_t* found);

/// `at` counts from TrialArray::first.
Difference differenceAt(const TrialArray& array, const TrialValues& own, size_t at);

/// The elements of one outcome that differ, over all arrays.
struct Tally {
    uint64_t real = 0;
    uint64_t rounding = 0;
    /// They lie beyond the values that the trial keeps, so they may be of either kind.
    uint64_t unseen = 0;

    [[nodiscard]] uint64_t total() const { return real + rounding + unseen; }
    [[nodiscard]] Difference worst() const;
};

Tally tally(const Trial& trial, const TrialOutcome& outcome);

/// A few places in one of Trial::arrays, the most telling first: each outcome's first real
/// difference, then the other differences, then the rest.
std::vector<size_t> tellingElements(const Trial& trial, size_t place);

}  // namespace warplens
