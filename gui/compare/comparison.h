// What differs between two runs: their set-up, and the values that a launch leaves.
#pragma once

#include "gui/hardware/differences.h"
#include "gui/state/pinned_run.h"

#include <QCoreApplication>
#include <QStringList>
#include <array>

namespace warplens {

/// Two global arrays of one name and type, of which at least one is written.
struct ArrayPair {
    /// In the first scene, and in the second.
    std::array<uint32_t, 2> places{};
    /// The elements that both pictures cover.
    uint64_t compared = 0;
    /// Rising.
    std::vector<std::pair<int64_t, Difference>> differing;
};

class Comparison {
    Q_DECLARE_TR_FUNCTIONS(Comparison)
public:
    static std::vector<ArrayPair> pairs(const Scene& first, const Scene& second);
    /// "out: 3 of 16 elements differ. out[4] is 20 and 10, …".
    static QString sentence(const Scene& first, const Scene& second, const ArrayPair& pair);
    /// The drawn launch's sizes, and all else that may be set: "<<<4, 8>>>", "n = 30", "reverse
    /// order".
    static QStringList setup(const PinnedRun& run);
    /// Its errors and warnings, or else its verdict.
    static QStringList outcome(const Report& report);
};

}  // namespace warplens
