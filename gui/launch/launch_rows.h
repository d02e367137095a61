// A run's launches folded into rows: those of the same kernel, line and sizes share one, whether
// or not others come between them. All launches of libraries' own kernels share one too.
#pragma once

#include "engine/model/model.h"

#include <optional>

namespace warplens {

class LaunchRows {
public:
    /// A launch, as its row and its place among that row's launches.
    struct Place {
        size_t row = 0;
        uint32_t repeat = 0;
    };

    LaunchRows() = default;
    explicit LaunchRows(const Report& report);

    [[nodiscard]] size_t size() const { return rows.size() + (unlisted > 0 ? 1 : 0); }
    /// A report describes only its first launches. All later ones form the last row.
    [[nodiscard]] bool isUnlisted(size_t row) const { return row == rows.size(); }
    [[nodiscard]] uint32_t repeats(size_t row) const;
    [[nodiscard]] uint32_t launchAt(Place place) const;
    [[nodiscard]] std::optional<Place> placeOf(uint32_t launch) const;

private:
    std::vector<std::vector<uint32_t>> rows;
    std::vector<Place> places;
    uint32_t unlisted = 0;
};

}  // namespace warplens
