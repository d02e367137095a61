#include "gui/map/band.h"

#include "gui/map/array_band.h"

#include <algorithm>
#include <numeric>

namespace warplens {
namespace {

/// Blocks keep their places in a 2D grid, but for the rows and columns that have none of them.
void placeOnGrid(Band& band, Dim3 grid) {
    std::vector<int64_t> columns;
    std::vector<int64_t> rows;
    const auto split = [&](const Band::Group& group) {
        return std::div(static_cast<int64_t>(group.block.value_or(0)), int64_t{grid.x});
    };
    for (const Band::Group& group : band.groups) {
        columns.push_back(split(group).rem);
        rows.push_back(split(group).quot);
    }
    sortUnique(columns);
    sortUnique(rows);
    const auto rank = [](const std::vector<int64_t>& numbers, int64_t number) {
        return static_cast<int>(std::ranges::lower_bound(numbers, number) - numbers.begin());
    };
    for (Band::Group& group : band.groups) {
        group.slot = {rank(columns, split(group).rem), rank(rows, split(group).quot)};
    }
    band.groupColumns =
        columns.size() > 1 && rows.size() > 1 ? static_cast<int>(columns.size()) : 0;
}

Band threadBand(const Scene& scene, const MapScope& scope) {
    const Shape& shape = scene.shape();
    Band band;
    for (const uint64_t block : scope.blocks.empty() ? scene.picture().blocks : scope.blocks) {
        band.groups.push_back(
            {{CellId::threads, scene.drawnThread({block, 0}).value_or(0)}, block});
    }
    band.entries.resize(scene.threadsPerBlock());
    std::iota(band.entries.begin(), band.entries.end(), 0);
    band.columns = shape.block.dimensions() > 1 ? static_cast<int>(shape.block.x) : 0;
    band.layerRows = shape.block.z > 1 ? static_cast<int>(shape.block.y) : 0;
    if (scope.blocks.empty()) {
        placeOnGrid(band, shape.grid);
    }
    return band;
}

}  // namespace

std::vector<int64_t> visiblePositions(int64_t length, std::vector<int64_t> touched,
                                      const std::vector<int64_t>& wanted, int64_t most) {
    sortUnique(touched);
    if (std::ssize(touched) > most) {
        touched.erase(touched.begin() + most - 1, touched.end() - 1);
    }
    touched.insert(touched.end(), wanted.begin(), wanted.end());
    const int64_t head = length <= most ? length : 1;
    for (int64_t position = 0; position < head; ++position) {
        touched.push_back(position);
    }
    if (length > 0) {
        touched.push_back(length - 1);
    }
    sortUnique(touched);

    std::vector<int64_t> shown;
    for (const int64_t position : touched) {
        if (!shown.empty() && shown.back() + 1 != position) {
            // A gap would take as much room as the one position that it stands for.
            const bool single = position > 0 && position < length && shown.back() + 2 == position;
            shown.push_back(single ? position - 1 : gapEntry);
        }
        shown.push_back(position);
    }
    return shown;
}

std::vector<Band> makeBands(const Scene& scene, const MapScope& scope, ArrayShelf& shelf) {
    if (scene.drawnThreads() == 0) {
        return {};
    }
    std::vector<Band> bands = arrayBands(scene, scope, shelf);
    for (Band& band : bands) {
        if (band.isMatrix() && band.groups.front().block && scope.blocks.empty()) {
            placeOnGrid(band, scene.shape().grid);
        }
    }
    // Shared arrays lie next to the threads, and arrays that nobody touches come last.
    std::ranges::sort(bands, {}, [&](const Band& band) {
        const uint32_t place = band.groups.front().origin.place;
        const ArrayPicture& array = scene.array(place);
        return std::tuple(band.role, array.space != Space::Shared, !array.read && !array.written,
                          place);
    });
    bands.insert(std::ranges::find(bands, Band::Role::Output, &Band::role),
                 threadBand(scene, scope));
    return bands;
}

}  // namespace warplens
