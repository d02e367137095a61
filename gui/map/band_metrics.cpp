#include "gui/map/band_metrics.h"

#include "gui/map/cell_values.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace warplens {
namespace {

constexpr int warp = lanesPerWarp;
/// From this size on, every element has its index beside it.
constexpr int labelledSize = 20;
constexpr int gaplessSize = 2;
constexpr int narrowRoom = 330;

int divideUp(int count, int each) {
    return (count + each - 1) / each;
}

int labelWidth(const std::vector<int64_t>& numbers) {
    qsizetype digits = 1;
    if (!numbers.empty()) {
        digits = std::max(QString::number(numbers.front()).size(),
                          QString::number(numbers.back()).size());
    }
    return static_cast<int>(digits * characterWidth * BandMetrics::labelPixels) + 7;
}

/// Rows that start at round indices are easier to read.
int roundColumns(int most, int count) {
    if (most >= warp && count >= 4 * warp) {
        return most / warp * warp;
    }
    for (const int multiple : {32, 8, 4}) {
        if (most >= 2 * multiple) {
            return most / multiple * multiple;
        }
    }
    return std::max(most, 1);
}

/// Threads without a gap only make sense as the pixels of a 2D block.
int leastSize(const Band& band, int smallest) {
    const bool needsGap = band.role == Band::Role::Threads && band.columns == 0;
    return needsGap ? std::max(smallest, gaplessSize + 1) : smallest;
}

/// One row shows the connectors best, so it is worth smaller cells.
BandMetrics firstChoice(const Band& band, QSize room, int smallest) {
    const int largest = room.height() > 520 ? cellSizes.front() : 44;
    const int least = band.entries.size() * band.groups.size() <= warp ? 14 : 18;
    for (const int size : cellSizes) {
        if (size <= std::max(largest, smallest) && size >= std::max(smallest, least)) {
            const BandMetrics metrics(band, size, room.width());
            if (metrics.isSingleRow() && metrics.body.width() <= room.width()) {
                return metrics;
            }
        }
    }
    for (const int size : cellSizes) {
        if (size <= 36 && size > smallest) {
            const BandMetrics metrics(band, size, room.width());
            if (metrics.body.width() <= room.width()) {
                return metrics;
            }
        }
    }
    return {band, smallest, room.width()};
}

/// Such as the two factors of a product, or their tiles.
bool areTwins(const Band& one, const Band& other) {
    return one.isMatrix() && other.isMatrix() && one.role == other.role &&
           one.columns == other.columns && one.entries.size() == other.entries.size() &&
           one.groups.size() == other.groups.size();
}

/// Brings a band and its twins down to `size`.
void shrink(std::vector<BandMetrics>& fitted, const Band& band, int size, int room) {
    for (BandMetrics& metrics : fitted) {
        if (metrics.size > size && (metrics.band == &band || areTwins(*metrics.band, band))) {
            metrics = {*metrics.band, size, room};
        }
    }
}

}  // namespace

BandMetrics::BandMetrics(const Band& measured, int cellSize, int room)
    : band(&measured), size(cellSize), pitch(size, size),
      gap(size <= gaplessSize ? 0 : std::clamp(size / 10, 1, 3)) {
    const int count = std::max(1, static_cast<int>(band->entries.size()));
    const double text = band->characters * characterWidth * cellFontPixels(size - gap);
    const int wide = std::max(size, text > 0 ? static_cast<int>(std::ceil(text)) + 4 + gap : 0);
    const bool hasRoom = band->isMatrix() && band->fields.isEmpty() && !band->isFramed() &&
                         band->columns * wide + labelWidth(band->rowNumbers) <= room;
    pitch.setWidth(size >= labelledSize || hasRoom ? wide : size);
    if (size >= labelledSize) {
        below = band->hasExpected ? expectedHeight : 0;
        showsFields = !band->fields.isEmpty();
    }
    if (showsFields) {
        const int line = std::clamp(size * 2 / 5, 11, 17);
        pitch.setHeight(std::max(size, static_cast<int>(band->fields.size()) * line + 2 + gap));
        for (const QString& name : band->fields) {
            names =
                std::max(names, static_cast<int>(name.size() * characterWidth * labelPixels) + 7);
        }
    }
    if (band->isFramed()) {
        padding = std::clamp(size / 7, 2, 4);
        spacing = std::clamp(size / 4, 3, 8);
        caption = count * size >= 40 ? labelHeight + 2 : 0;
    }

    if (band->role == Band::Role::Threads) {
        wrapThreads(count, room);
    } else if (band->isMatrix()) {
        // Many blocks' small tiles do without headings.
        if (!band->groups.front().block) {
            gutter = labelWidth(band->rowNumbers);
            header = labelHeight;
        }
        wrap(band->columns, room);
    } else if (const int inner = room - 2 * padding - names; count * pitch.width() <= inner) {
        strip = labelHeight;
        wrap(count, room);
    } else {
        strip = size >= labelledSize ? labelHeight : 0;
        gutter = strip == 0 ? labelWidth(band->entries) : 0;
        wrap(roundColumns((inner - gutter) / pitch.width(), count), room);
    }
}

int BandMetrics::characters() const {
    const int pixels = cellFontPixels(size - gap);
    const int room =
        pixels == 0 ? 0 : static_cast<int>((pitch.width() - gap - 2) / (characterWidth * pixels));
    return room >= std::min(band->characters, 4) ? room : 0;
}

void BandMetrics::wrapThreads(int count, int room) {
    layerRows = band->layerRows;
    if (band->columns == 0 && room < narrowRoom && count > warp / 4 && size >= 10) {
        // Beside a matrix there is no room for a whole warp in a row.
        const int part = warp / 2 * size + 2 * padding <= room ? warp / 2 : warp / 4;
        layerRows = warp / part;
        wrap(part, room);
        return;
    }
    if (band->columns != 0 || count <= warp) {
        wrap(band->columns != 0 ? band->columns : count, room);
        return;
    }
    warpGap = {std::max(3, size / 3), size >= 8 ? 2 : 0};
    gutter = size >= 12 ? 42 : 0;
    // A row holds as many whole warps as makes the band lowest.
    int best = warp;
    wrap(best, room);
    for (int wider = 2 * warp, lowest = body.height(); wider < 2 * count; wider *= 2) {
        wrap(std::min(wider, count), room);
        if (body.width() <= room && body.height() < lowest) {
            best = columns;
            lowest = body.height();
        }
    }
    wrap(best, room);
}

void BandMetrics::wrap(int wanted, int room) {
    columns = wanted;
    rows = std::max(1, divideUp(static_cast<int>(band->entries.size()), columns));
    const QRect last = cellRect(rows * columns - 1);
    frame = {last.right() + 1 + padding, last.bottom() + 1 + below + padding};

    const int groups = static_cast<int>(band->groups.size());
    const int fitting = std::clamp((room + spacing) / (frame.width() + spacing), 1, groups);
    // The rows are evened out, so that the last block is not left alone in one.
    groupColumns =
        band->groupColumns != 0 ? band->groupColumns : divideUp(groups, divideUp(groups, fitting));
    groupRows = divideUp(groups, groupColumns);
    if (band->groupColumns != 0) {
        groupRows = band->groups.back().slot.y() + 1;
    }
    body = {groupColumns * (frame.width() + spacing) - spacing,
            groupRows * (frame.height() + caption + spacing) - spacing};
    addInset(room);
    titleBeside = isSingleRow() && inset.isEmpty() && (room - body.width()) / 2 >= 270;
}

void BandMetrics::addInset(int room) {
    if (!band->inset) {
        return;
    }
    constexpr int apart = 8;
    constexpr int barHeight = 14;
    const QSizeF shape = band->inset->shape;
    const int side =
        band->inset->isImage ? std::clamp(size * 16, 72, 260) : std::clamp(size * 9, 44, 150);
    const auto fitted = [&](int width, int height) {
        return shape.scaled(width, height, Qt::KeepAspectRatio).toSize().expandedTo({12, 12});
    };
    const int spare = room - body.width() - 2 * apart;
    const bool isBeside = !shape.isEmpty() && spare >= side;
    QSize extent(std::max(body.width(), std::min(room, 420)), barHeight);
    if (!shape.isEmpty()) {
        extent = isBeside ? fitted(spare, std::max(side, body.height())) : fitted(room, side);
    }
    const QSize whole = isBeside ? QSize(body.width() + 2 * apart + extent.width(),
                                         std::max(body.height(), extent.height()))
                                 : QSize(std::max(body.width(), extent.width()),
                                         body.height() + apart + extent.height());
    // It lies on the side that faces away from the threads.
    const bool comesFirst = band->role < Band::Role::Threads;
    const auto placed = [&](QSize part, bool first) {
        const QSize rest = whole - part;
        return isBeside ? QPoint(first ? 0 : rest.width(), rest.height() / 2)
                        : QPoint(rest.width() / 2, first ? 0 : rest.height());
    };
    inset = {placed(extent, comesFirst), extent};
    groupsAt = placed(body, !comesFirst);
    body = whole;
}

QRect BandMetrics::cellRect(int entry) const {
    const int column = entry % columns;
    const int row = entry / columns;
    const int layer = layerRows != 0 ? row / layerRows : 0;
    return {padding + gutter + names + column * pitch.width() + column / warp * warpGap.width(),
            padding + header + strip + row * (pitch.height() + strip + below + warpGap.height()) +
                layer * std::max(2, size / 3),
            pitch.width() - gap, pitch.height() - gap};
}

QRect BandMetrics::groupRect(int group) const {
    const QPoint slot = band->groupColumns != 0
                            ? band->groups[group].slot
                            : QPoint(group % groupColumns, group / groupColumns);
    return {groupsAt + QPoint(slot.x() * (frame.width() + spacing),
                              caption + slot.y() * (frame.height() + caption + spacing)),
            frame};
}

std::vector<BandMetrics> fitBands(std::span<const Band> bands, QSize room, int smallest) {
    std::vector<BandMetrics> fitted;
    for (const Band& band : bands) {
        fitted.push_back(firstChoice(band, room, leastSize(band, smallest)));
    }
    for (const BandMetrics& metrics : fitted) {
        shrink(fitted, *metrics.band, metrics.size, room.width());
    }
    const auto height = [&] {
        return std::transform_reduce(fitted.begin(), fitted.end(), 0, std::plus(),
                                     std::mem_fn(&BandMetrics::height));
    };
    // High bands give way first, and of those the ones whose cells can best afford it.
    const auto excess = [smallest](const BandMetrics& metrics) {
        const int floor =
            std::max(leastSize(*metrics.band, smallest), metrics.isSingleRow() ? 24 : 0);
        const double weight = metrics.band->isAside && metrics.size > 5 ? 2.5 : 1;
        return metrics.size > floor ? weight * metrics.body.height() * std::sqrt(metrics.size) : 0;
    };
    while (height() > room.height() && !fitted.empty()) {
        const BandMetrics& giving = *std::ranges::max_element(fitted, {}, excess);
        if (excess(giving) == 0) {
            break;
        }
        shrink(fitted, *giving.band, *std::next(std::ranges::find(cellSizes, giving.size)),
               room.width());
    }
    return fitted;
}

}  // namespace warplens
