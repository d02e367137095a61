// A band is one part of the map, the threads or one array, before it has a size or a place:
// which cells it shows, in which order and in which groups.
#pragma once

#include "gui/map/cells.h"

#include <QPoint>
#include <QSize>
#include <QStringList>
#include <set>

namespace warplens {

class ArrayShelf;

/// An entry that is no cell, but a stretch that is left out.
inline constexpr int64_t gapEntry = INT64_MIN;

/// What the map is about.
struct MapScope {
    /// A close-up has these drawn blocks and the elements that they touch; else it is empty.
    std::vector<uint64_t> blocks;
    /// Whose shared arrays are shown, where not all can be.
    uint64_t sharedBlock = 0;
    /// These are never left out.
    std::vector<ElementRef> elements;
};

struct Band {
    /// A tile is a shared matrix that is loaded from the inputs.
    enum class Role : uint8_t { Input, Tile, Threads, Output };

    /// A block of threads, a block's copy of a shared array, a slice, or a whole array.
    struct Group {
        /// The cell of entry 0.
        CellId origin;
        /// Set where the group is framed as a block's own, or as a slice.
        std::optional<uint64_t> block;
        std::optional<int64_t> slice;
        /// Its column and row, where the band has `groupColumns`.
        QPoint slot;
        /// Of several blocks' tiles, only one is joined to its source.
        bool leads = true;
    };

    /// The whole array in small, beside the part of it that has cells.
    struct Inset {
        /// In cells; empty for a bar from the first element to the last.
        QSizeF shape;
        bool isImage = false;
        /// What has cells; empty where all has.
        Stretches shown;
    };

    Role role = Role::Threads;
    QString title;
    QString facts;
    std::vector<Group> groups;
    /// The indices that each group shows, row by row.
    std::vector<int64_t> entries;
    /// Of the indices outside the array only these have cells.
    std::set<CellId> strays;
    /// Cells in a row, and groups in a row; 0 where they wrap freely.
    int columns = 0;
    int groupColumns = 0;
    /// Rows in a layer of a 3D block.
    int layerRows = 0;
    /// The headings of a matrix.
    std::vector<int64_t> rowNumbers;
    std::vector<int64_t> columnNumbers;
    /// How long a text its cells should have room for.
    int characters = 1;
    /// Of a struct, each of which has a line in the cell.
    QStringList fields;
    bool hasExpected = false;
    /// A close-up is about another array, which is to get the room.
    bool isAside = false;
    std::optional<Inset> inset;

    [[nodiscard]] bool isMatrix() const { return !columnNumbers.empty(); }
    [[nodiscard]] bool isFramed() const { return groups.front().block || groups.front().slice; }
};

/// In the order of their roles.
std::vector<Band> makeBands(const Scene& scene, const MapScope& scope, ArrayShelf& shelf);

/// Which positions of an axis to show, rising, with gapEntry for each stretch left out. An axis
/// longer than `most` is cut down to its ends and what is touched. Beyond its ends only touched
/// positions count. `wanted` ones stay even where the touched ones are too many.
std::vector<int64_t> visiblePositions(int64_t length, std::vector<int64_t> touched,
                                      const std::vector<int64_t>& wanted, int64_t most);

}  // namespace warplens
