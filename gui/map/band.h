// A band is one part of the map, the threads or one array, before it has a size or a place:
// which cells it shows, in which order and in which groups.
#pragma once

#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QString>

namespace warplens {

/// Entries that are no cell: a stretch that is left out, and a hole in a matrix.
inline constexpr int64_t gapEntry = INT64_MIN;
inline constexpr int64_t blankEntry = INT64_MIN + 1;

/// An element by its array's place in the scene, or a drawn thread.
struct CellId {
    static constexpr uint32_t threads = UINT32_MAX;

    uint32_t place = threads;
    int64_t index = 0;

    [[nodiscard]] bool isThread() const { return place == threads; }
    auto operator<=>(const CellId&) const = default;
};

struct Band {
    enum class Role : uint8_t { Input, Threads, Output };

    /// A block of threads, a block's copy of a shared array, or a whole array.
    struct Group {
        /// The cell of entry 0.
        CellId origin;
        /// Set where the group is framed as a block's own.
        std::optional<uint64_t> block;
    };

    Role role = Role::Threads;
    QString title;
    QString facts;
    std::vector<Group> groups;
    /// The indices that each group shows, row by row.
    std::vector<int64_t> entries;
    /// Cells in a row, and groups in a row; 0 where they wrap freely.
    int columns = 0;
    int groupColumns = 0;
    /// The headings of a matrix.
    std::vector<int64_t> rowNumbers;
    std::vector<int64_t> columnNumbers;
    /// How long a text its cells should have room for.
    int characters = 1;

    [[nodiscard]] bool isMatrix() const { return !columnNumbers.empty(); }
    [[nodiscard]] bool isFramed() const { return groups.front().block.has_value(); }
};

/// The arrays that are only read, the threads, and the other arrays, in this order. The focus
/// decides whose shared arrays are shown, and its elements are never left out.
std::vector<Band> makeBands(const Scene& scene, const Focus& focus);

/// Which positions of an axis to show, rising, with gapEntry for each stretch left out. An axis
/// longer than `most` is cut down to its ends and what is touched. Beyond its ends only touched
/// positions count. `wanted` ones stay even where the touched ones are too many.
std::vector<int64_t> visiblePositions(int64_t length, std::vector<int64_t> touched,
                                      const std::vector<int64_t>& wanted, int64_t most);

}  // namespace warplens
