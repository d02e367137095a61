// Which blocks of a large launch are drawn together: a run of a 1D grid, a rectangle of any other.
#pragma once

#include "engine/model/coordinates.h"

#include <optional>
#include <vector>

namespace warplens {

/// A page is named by its first block. The layers of a 3D grid count as further rows.
class BlockPages {
public:
    explicit BlockPages(const Shape& shape);

    /// Rising.
    [[nodiscard]] std::vector<uint64_t> blocksFrom(uint64_t first) const;
    [[nodiscard]] uint64_t pageOf(uint64_t block) const;
    [[nodiscard]] std::optional<uint64_t> after(uint64_t first) const;
    [[nodiscard]] std::optional<uint64_t> before(uint64_t first) const;

private:
    uint64_t width;
    uint64_t height;
    uint64_t across = 1;
    uint64_t down = 1;
};

}  // namespace warplens
