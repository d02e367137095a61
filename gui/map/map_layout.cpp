#include "gui/map/map_layout.h"

#include <algorithm>
#include <map>

namespace warplens {
namespace {

constexpr QMargins border{14, 8, 14, 8};
constexpr int bandSpacing = 10;
constexpr int columnSpacing = 26;
/// The least and the most room for connectors on either side of the threads.
constexpr int narrowestChannel = 8;
constexpr int widestChannel = 110;

/// Bands that lie over one another.
struct Column {
    std::vector<BandMetrics> bands;
    QSize size{0, 0};
};

Column fitColumn(std::span<const Band> bands, QSize room, int smallest) {
    const int between = (static_cast<int>(bands.size()) - 1) * bandSpacing +
                        (bands.front().role != bands.back().role ? 2 * narrowestChannel : 0);
    Column column{fitBands(bands, room - QSize(0, between), smallest), {0, between}};
    for (const BandMetrics& metrics : column.bands) {
        column.size = {std::max(column.size.width(), metrics.body.width()),
                       column.size.height() + metrics.height()};
    }
    return column;
}

/// Each role has a column, but those from `last` on share one.
std::vector<Column> fitSideways(std::span<const Band> bands, QSize room, int smallest,
                                Band::Role last) {
    std::vector<std::span<const Band>> parts;
    for (auto from = bands.begin(); from != bands.end();) {
        const auto to = from->role >= last
                            ? bands.end()
                            : std::ranges::upper_bound(bands, from->role, {}, &Band::role);
        parts.emplace_back(from, to);
        from = to;
    }
    // Each part gets room by how many cells it has side by side, so that all cells are alike.
    const auto need = [](std::span<const Band> part) {
        int cells = 0;
        for (const Band& band : part) {
            cells = std::max(cells, band.columns * std::max(band.groupColumns, 1));
        }
        return (cells != 0 ? cells : 16) + 12;
    };
    int needed = 0;
    for (const std::span<const Band> part : parts) {
        needed += need(part);
    }
    const int shared = room.width() - (static_cast<int>(parts.size()) - 1) * columnSpacing;
    std::vector<Column> columns;
    for (const std::span<const Band> part : parts) {
        const int width = shared * need(part) / needed;
        Column& column = columns.emplace_back(fitColumn(part, {width, room.height()}, smallest));
        column.size.setWidth(std::max(column.size.width(), width));
    }
    return columns;
}

QSize extent(const std::vector<Column>& columns) {
    QSize size(-columnSpacing, 0);
    for (const Column& column : columns) {
        size = {size.width() + columnSpacing + column.size.width(),
                std::max(size.height(), column.size.height())};
    }
    return size;
}

/// Large cells count, and so does the share of the map that is seen without scrolling.
double legibility(const std::vector<Column>& columns, QSize room) {
    int smallest = cellSizes.front();
    for (const Column& column : columns) {
        smallest = std::min(smallest, std::ranges::min(column.bands, {}, &BandMetrics::size).size);
    }
    const QSizeF whole = extent(columns).expandedTo(room);
    return smallest * (room.width() / whole.width()) * (room.height() / whole.height());
}

}  // namespace

MapLayout::MapLayout(const Scene& scene, const std::vector<Band>& bands, QSize room, int smallest) {
    if (bands.empty()) {
        return;
    }
    room = room.shrunkBy(border).expandedTo({120, 60});
    std::vector<Column> columns{fitColumn(bands, room, smallest)};
    if (std::ranges::any_of(bands, [](const Band& band) { return band.columns != 0; })) {
        std::vector<Column> beside = fitSideways(bands, room, smallest, Band::Role::Output);
        if (room.width() < 2 * room.height() &&
            std::ranges::count(bands, Band::Role::Tile, &Band::role) != 0) {
            // Four columns are too many for an upright room: the outputs go below the threads.
            std::vector<Column> upright = fitSideways(bands, room, smallest, Band::Role::Threads);
            if (legibility(upright, room) > legibility(beside, room)) {
                beside = std::move(upright);
            }
        }
        sideways = legibility(beside, room) > legibility(columns, room);
        if (sideways) {
            columns = std::move(beside);
        }
    }
    if (!sideways) {
        columns.front().size.setWidth(std::max(columns.front().size.width(), room.width()));
    }

    const QSize whole = extent(columns).expandedTo(room);
    size = whole.grownBy(border);
    int left = border.left();
    for (const Column& column : columns) {
        stack(scene, column.bands, {left, border.top(), column.size.width(), whole.height()});
        left += column.size.width() + columnSpacing;
    }
    sortCells();
    for (const Band& band : bands) {
        traceTiles(scene, band);
    }
}

/// Most bands are in order already, and only come in another order than their ids.
void MapLayout::sortCells() {
    std::map<uint32_t, std::vector<Cell>> byPlace;
    for (const Cell& cell : cells) {
        byPlace[cell.id.place].push_back(cell);
    }
    auto next = cells.begin();
    for (auto& [place, own] : byPlace) {
        if (!std::ranges::is_sorted(own, {}, &Cell::id)) {
            std::ranges::sort(own, {}, &Cell::id);
        }
        next = std::ranges::copy(own, next).out;
    }
}

void MapLayout::traceTiles(const Scene& scene, const Band& band) {
    for (const Band::Group& group : band.groups) {
        const CellId first = group.origin;
        if (first.isThread() || first.index != 0) {
            continue;
        }
        std::map<uint32_t, Tile> bySource;
        for (int64_t index = 0; index < std::ssize(scene.array(first.place).origins); ++index) {
            const std::optional<CellId> origin = originOf(scene, {first.place, index});
            const Cell* from = origin ? find(*origin) : nullptr;
            const Cell* to = find({first.place, index});
            if (origin && from != nullptr && to != nullptr) {
                // Grown over the widest gap, so that neighbours have one outline.
                const int reach = from->rect.height() >= 18 ? 2 : 1;
                Tile& tile = bySource[origin->place];
                tile.source += from->rect.adjusted(-reach, -reach, reach, reach);
                tile.target |= band.role == Band::Role::Tile && group.leads ? to->rect : QRect();
            }
        }
        for (auto& [place, tile] : bySource) {
            tile.block = scene.array(first.place).block;
            tiles.push_back(std::move(tile));
        }
    }
}

const MapLayout::Cell* MapLayout::find(CellId id) const {
    const auto found = std::ranges::lower_bound(cells, id, {}, &Cell::id);
    return found != cells.end() && found->id == id ? &*found : nullptr;
}

const MapLayout::Cell* MapLayout::cellAt(QPoint point) const {
    // A click in the gap between cells counts too, unless it hits a cell itself.
    for (const int reach : {0, 1}) {
        const auto found = std::ranges::find_if(cells, [&](const Cell& cell) {
            return cell.rect.adjusted(0, 0, reach, reach).contains(point);
        });
        if (found != cells.end()) {
            return &*found;
        }
    }
    return nullptr;
}

const MapLayout::Cell* MapLayout::cellBelow(CellId id, int direction) const {
    const Cell* from = find(id);
    const Cell* nearest = nullptr;
    for (const Cell& cell : cells) {
        if (from != nullptr && cell.id.place == id.place && cell.rect.left() == from->rect.left() &&
            (cell.rect.top() - from->rect.top()) * direction > 0 &&
            (nearest == nullptr || (cell.rect.top() - nearest->rect.top()) * direction < 0)) {
            nearest = &cell;
        }
    }
    return nearest;
}

void MapLayout::stack(const Scene& scene, const std::vector<BandMetrics>& bands,
                      const QRect& area) {
    const auto roleAt = [&](size_t at) { return bands[at].band->role; };
    const auto isThreads = [&](size_t at) {
        return at < bands.size() && roleAt(at) == Band::Role::Threads;
    };
    int spare = area.height() + bandSpacing;
    int channels = 0;
    bool flatOutputs = !sideways;
    for (size_t at = 0; at < bands.size(); ++at) {
        spare -= bands[at].height() + bandSpacing;
        channels += at > 0 && roleAt(at) != roleAt(at - 1) ? 1 : 0;
        flatOutputs = flatOutputs && (roleAt(at) != Band::Role::Output || bands[at].isSingleRow());
    }
    const int channel = std::clamp(spare / std::max(channels, 1), 0, widestChannel);
    int top = area.top() + std::max(0, spare - channels * channel) / 2;
    for (size_t at = 0; at < bands.size(); ++at) {
        const BandMetrics& metrics = bands[at];
        top += at > 0 && roleAt(at) != roleAt(at - 1) ? channel : 0;
        const bool besideThreads = isThreads(at) || isThreads(at + 1) || isThreads(at - 1);
        place(scene, metrics, {area.left(), top, area.width(), metrics.height()},
              {!sideways && besideThreads && metrics.isSingleRow(),
               flatOutputs && roleAt(at) == Band::Role::Output});
        top += metrics.height() + bandSpacing;
        smallestCell = std::min(smallestCell, metrics.size);
    }
}

void MapLayout::place(const Scene& scene, const BandMetrics& metrics, const QRect& area,
                      Setting setting) {
    const Band& band = *metrics.band;
    const int titleRoom = area.height() - metrics.body.height();
    const QPoint corner(area.left() + (area.width() - metrics.body.width()) / 2,
                        area.top() + (setting.textBelow ? 0 : titleRoom));
    // With the text below, nothing stands between the cells and their connectors.
    const int lift = setting.textBelow ? metrics.strip : 0;
    if (!band.title.isEmpty()) {
        constexpr int shortestTitle = 320;
        QRect rect(area.topLeft(), QSize(area.width(), BandMetrics::titleHeight - 2));
        if (metrics.titleBeside) {
            rect.setLeft(corner.x() + metrics.body.width() + 12);
            rect.moveTop(corner.y() + metrics.cellRect(0).center().y() - lift - rect.height() / 2);
        } else {
            rect.setLeft(std::max(area.left(), std::min(corner.x(), area.right() - shortestTitle)));
            rect.translate(0, setting.textBelow ? metrics.body.height() + 2 : 0);
        }
        titles.push_back({band.title, band.facts, rect});
    }
    if (band.inset) {
        insets.push_back(
            {band.groups.front().origin.place, metrics.inset.translated(corner), *band.inset});
    }
    for (int group = 0; group < std::ssize(band.groups); ++group) {
        const auto& [first, block, slice, slot, leads] = band.groups[group];
        const QRect frame = metrics.groupRect(group).translated(corner);
        if (block || slice) {
            frames.push_back(
                {block.value_or(slice.value_or(0)), !block, frame, metrics.caption > 0});
        }
        for (int at = 0; at < std::ssize(band.entries); ++at) {
            const int64_t entry = band.entries[at];
            const QRect rect = metrics.cellRect(at).translated(frame.topLeft() - QPoint(0, lift));
            if (entry == gapEntry) {
                gaps.push_back(rect);
                continue;
            }
            const CellId id{first.place, first.index + entry};
            if (id.isThread() || !isOutside(scene.array(id.place), id.index) ||
                band.strays.contains(id)) {
                cells.push_back({id, rect, setting.exposed, metrics.characters(),
                                 metrics.showsFields, metrics.below != 0});
            }
        }
        labelFields(metrics, frame.topLeft() - QPoint(0, lift));
        if (metrics.strip > 0) {
            labelIndices(scene, metrics, frame.topLeft(),
                         setting.textBelow ? metrics.pitch.height() - metrics.gap + metrics.below
                                           : 0);
        } else if (metrics.gutter > 0) {
            labelHeadings(metrics, frame.topLeft());
        }
    }
}

}  // namespace warplens
