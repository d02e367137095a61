// How the results of one launch in two orders differ.
#pragma once

#include "gui/state/run_result.h"

#include <QString>

namespace warplens {

struct Divergence {
    /// The first element of a global array that differs by more than rounding, and how many do.
    std::optional<ElementRef> element;
    uint64_t count = 0;
    /// The runs end differently, or print other lines where the arrays cannot tell.
    bool otherwise = false;

    [[nodiscard]] bool matters() const { return element || otherwise; }
};

/// `preferred` is the element to name, where it differs.
Divergence divergence(const RunResult& one, const RunResult& other, const ElementRef& preferred);

/// For each access of `one`: whether its thread reads or stores something else there in `other`.
std::vector<bool> changedAccesses(const History& one, const History& other);

/// The first line that `one` prints and `other` does not; else empty.
QString ownLine(const RunResult& one, const RunResult& other);

}  // namespace warplens
