#include "gui/map/array_band.h"

#include "engine/model/regions.h"
#include "engine/model/stretches.h"
#include "gui/arrays/array_shelf.h"
#include "gui/arrays/array_words.h"

#include <algorithm>

namespace warplens {
namespace {

/// An axis that is longer is cut down to what is touched.
struct Limits {
    int64_t cells;
    int64_t side;
    int64_t slices;
};
constexpr Limits wideLimits{4608, 128, 8};
constexpr Limits closeLimits{64, 20, 2};
/// Up to this many cells, every block's copy of a shared array is shown.
constexpr uint64_t mostSharedCells = 128;
/// Farther from the array, an index has no row and column that could be multiplied out again.
constexpr int64_t farthestIndex = INT64_MAX / 4;

/// Indices, or positions on one axis. The wanted ones are never left out.
struct Interest {
    std::vector<int64_t> touched;
    std::vector<int64_t> wanted;
    bool isCloseUp = false;

    template <typename Project> [[nodiscard]] Interest along(const Project& project) const {
        Interest axis = *this;
        for (std::vector<int64_t>* numbers : {&axis.touched, &axis.wanted}) {
            std::erase_if(*numbers, [](int64_t index) {
                return index > farthestIndex || index < -farthestIndex;
            });
            std::ranges::transform(*numbers, numbers->begin(), project);
            sortUnique(*numbers);
        }
        return axis;
    }
    [[nodiscard]] std::vector<int64_t> visible(uint64_t length, int64_t most) const {
        // A close-up shows all that its blocks touch, unless that is several times too much.
        if (isCloseUp && std::ssize(touched) <= 3 * most) {
            most = std::max(most, std::ssize(touched));
        }
        std::vector<int64_t> shown =
            visiblePositions(static_cast<int64_t>(length), touched, wanted, most);
        // It has no room for the ends of the axis, where they stand alone.
        const auto dropEnd = [&] {
            if (isCloseUp && shown.size() > 2 && shown[shown.size() - 2] == gapEntry &&
                !std::ranges::binary_search(touched, shown.back())) {
                shown.resize(shown.size() - 2);
            }
            std::ranges::reverse(shown);
        };
        dropEnd();
        dropEnd();
        return shown;
    }
};

void arrangeAsMatrix(Band& band, uint64_t length, Fold fold, const Interest& interest,
                     Limits limits) {
    const auto width = static_cast<int64_t>(fold.rowLength);
    const auto depth = static_cast<int64_t>(fold.sliceRows);
    uint64_t height = divideUp(length, width);
    Interest rows = interest.along([&](int64_t index) { return rowOf(index, width); });
    if (depth != 0 && fold.sliceRows < height && band.groups.size() == 1) {
        const uint32_t place = band.groups.front().origin.place;
        band.groups.clear();
        for (const int64_t slice : rows.along([&](int64_t line) { return rowOf(line, depth); })
                                       .visible(divideUp(height, depth), limits.slices)) {
            if (slice != gapEntry) {
                band.groups.push_back({.origin = {place, slice * depth * width}, .slice = slice});
            }
        }
        rows = rows.along([&](int64_t line) { return columnOf(line, depth); });
        height = depth;
    }
    band.rowNumbers = rows.visible(height, limits.side);
    band.columnNumbers = interest.along([&](int64_t index) { return columnOf(index, width); })
                             .visible(width, limits.side);
    band.columns = static_cast<int>(band.columnNumbers.size());
    for (const int64_t row : band.rowNumbers) {
        for (const int64_t column : band.columnNumbers) {
            band.entries.push_back(row == gapEntry || column == gapEntry ? gapEntry
                                                                         : row * width + column);
        }
    }
}

int longestValue(const ArrayPicture& array, const Band& band) {
    constexpr size_t samples = 128;
    constexpr int exact = 30;
    const std::vector<int64_t>& entries = band.entries;
    qsizetype longest = 1;
    for (size_t at = 0; at < entries.size(); at += entries.size() / samples + 1) {
        if (entries[at] != gapEntry) {
            const int64_t index = band.groups.front().origin.index + entries[at];
            for (const CellValue& value : valuesOf(array, elementState(array, index), true)) {
                longest = std::max(longest, value.text(exact).size());
            }
        }
    }
    return std::min(static_cast<int>(longest), entries.size() <= 8 ? 14 : 5);
}

std::vector<Band::Group> copiesOf(const Scene& scene, uint32_t place, const MapScope& scope) {
    const ArrayPicture& array = scene.array(place);
    std::vector<Band::Group> copies;
    for (uint32_t other = 0; other < scene.picture().arrays.size(); ++other) {
        const ArrayPicture& copy = scene.array(other);
        if (copy.id == array.id &&
            (scope.blocks.empty() || std::ranges::count(scope.blocks, copy.block) != 0)) {
            copies.push_back({.origin = {other, 0}, .block = copy.block, .leads = other == place});
        }
    }
    if (copies.size() <= 1 || copies.size() * array.length > mostSharedCells) {
        return {{{place, 0}}};
    }
    std::ranges::sort(copies, {}, &Band::Group::block);
    return copies;
}

Interest interestIn(const Scene& scene, const Band& band, const MapScope& scope) {
    const uint32_t id = scene.array(band.groups.front().origin.place).id;
    Interest interest{.isCloseUp = !scope.blocks.empty()};
    for (const ElementRef& element : scope.elements) {
        if (element.array == id) {
            interest.wanted.push_back(element.index);
        }
    }
    interest.touched = interest.wanted;
    if (scope.blocks.empty()) {
        for (const Band::Group& group : band.groups) {
            std::ranges::copy(scene.touchedIndices(group.origin.place),
                              std::back_inserter(interest.touched));
        }
    } else {
        for (const Access& access : scene.picture().accesses) {
            if (scene.array(access.array()).id == id &&
                std::ranges::count(scope.blocks, scene.threadRef(access.thread()).block) != 0) {
                interest.touched.push_back(access.index());
            }
        }
    }
    sortUnique(interest.touched);
    return interest;
}

std::set<CellId> straysOf(const Scene& scene, const Band& band, const Interest& interest) {
    std::set<CellId> strays;
    for (const Band::Group& group : band.groups) {
        const uint32_t place = group.origin.place;
        // A block's copy has only what that block touches.
        for (const int64_t index : group.block ? scene.touchedIndices(place) : interest.touched) {
            if (isOutside(scene.array(place), index)) {
                strays.insert({place, index});
            }
        }
    }
    return strays;
}

std::optional<Band::Inset> insetOf(const Band& band, const ArrayPicture& array, ArrayShelf& shelf) {
    std::vector<int64_t> indices;
    for (const Band::Group& group : band.groups) {
        for (const int64_t entry : band.entries) {
            if (entry != gapEntry && !isOutside(array, group.origin.index + entry)) {
                indices.push_back(group.origin.index + entry);
            }
        }
    }
    const bool isCut = indices.size() < array.length;
    const bool isImage = array.imageChannels != 0;
    const auto image = isCut || isImage ? shelf.image(band.groups.front().origin.place) : nullptr;
    // Room is short, and a matrix that is only read says little as a whole.
    if (!image || (!isImage && !array.written && image->troubles().empty())) {
        return std::nullopt;
    }
    StretchBuilder shown;
    for (const int64_t index : isCut ? indices : std::vector<int64_t>()) {
        shown.add(index);
    }
    return Band::Inset{image->isMatrix() ? image->sheet().bounds().size() : QSizeF(), isImage,
                       std::move(*shown.take())};
}

Band::Role roleOf(const ArrayPicture& array, bool isMatrix) {
    if (array.space == Space::Shared) {
        return isMatrix && !array.origins.empty() ? Band::Role::Tile : Band::Role::Output;
    }
    return array.read && !array.written ? Band::Role::Input : Band::Role::Output;
}

}  // namespace

std::vector<Band> arrayBands(const Scene& scene, const MapScope& scope, ArrayShelf& shelf) {
    std::vector<Band> bands;
    // What the shown tiles were loaded from has cells too.
    MapScope widened = scope;
    for (const uint32_t place : scene.placesSeenFrom(scope.sharedBlock)) {
        Band& band = bands.emplace_back();
        band.groups = copiesOf(scene, place, scope);
        for (const Band::Group& group : band.groups) {
            std::ranges::copy_if(scene.array(group.origin.place).origins,
                                 std::back_inserter(widened.elements),
                                 [](const ElementRef& origin) { return origin.index >= 0; });
        }
    }
    for (Band& band : bands) {
        const ArrayPicture& array = scene.array(band.groups.front().origin.place);
        const Fold fold = shelf.foldOf(array);
        const Interest interest = interestIn(scene, band, widened);
        Limits limits = wideLimits;
        if (!scope.blocks.empty() && array.space != Space::Shared) {
            const Dim3 block = scene.shape().block;
            const auto count = static_cast<int64_t>(scope.blocks.size());
            limits = {std::max<int64_t>(closeLimits.cells, count * scene.threadsPerBlock() + 4),
                      std::clamp<int64_t>(count * std::max(block.x, block.y) + 4, closeLimits.side,
                                          wideLimits.side),
                      std::max<int64_t>(closeLimits.slices, block.z)};
        }
        band.role = roleOf(array, fold.rowLength != 0);
        band.title = QString::fromStdString(array.name);
        band.facts = ArrayWords::facts(scene, array, fold, band.isFramed());
        band.strays = straysOf(scene, band, interest);
        if (fold.rowLength != 0) {
            arrangeAsMatrix(band, array.length, fold, interest, limits);
        } else {
            band.entries = interest.visible(array.length, limits.cells);
        }
        const std::vector<Field>& fields = array.type->fields;
        for (size_t at = 0; fields.size() > 1 && at < std::min(fields.size(), mostShownFields);
             ++at) {
            band.fields << QString::fromStdString(fields[at].name).right(10);
        }
        band.isAside = !scope.blocks.empty() && !scope.elements.empty() && band.strays.empty() &&
                       std::ranges::count(scope.elements, array.id, &ElementRef::array) == 0;
        band.hasExpected = !array.expected.empty();
        band.characters = longestValue(array, band);
        band.inset = insetOf(band, array, shelf);
    }
    return bands;
}

}  // namespace warplens
