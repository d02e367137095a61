#include "gui/arrays/array_image.h"

#include "engine/model/regions.h"
#include "engine/model/stretches.h"
#include "gui/theme/theme.h"

#include <QPainter>
#include <cmath>
#include <span>

namespace warplens {
namespace {

/// A view is sharp enough with this many elements; a patch has four times as many, to pan in.
constexpr uint64_t viewElements = 160'000;
constexpr int64_t leastPatchSide = 512;
constexpr size_t mostLayers = 10;
/// From here on each cell is drawn by itself, with the shape of its mistake.
constexpr double cellScale = 15;

Fold withRows(const ArrayPicture& array, Fold fold) {
    return fold.rowLength != 0 ? fold : Fold{squareRowLength(array.length)};
}

Stretches outsideOf(const std::vector<Trouble>& troubles) {
    const auto outside = std::ranges::find(troubles, Look::Outside, &Trouble::look);
    return outside != troubles.end() ? outside->where : Stretches();
}

QColor inkOn(QRgb ground) {
    const auto contrast = [&](const QColor& ink) {
        return std::abs(qGray(ink.rgb()) - qGray(ground));
    };
    return contrast(theme::ink) >= contrast(theme::paper) ? theme::ink : theme::paper;
}

}  // namespace

ArrayImage::ArrayImage(std::shared_ptr<const Scene> drawn, uint32_t place, Fold fold,
                       Colouring colouring)
    : scene(std::move(drawn)), picture(scene->array(place)), hasRows(fold.rowLength != 0),
      shades(picture, colouring), found(troublesOf(*scene, place)),
      plane(picture.length, withRows(picture, fold), shades.group(), outsideOf(found)) {
    if (std::cmp_not_equal(plane.group, shades.group())) {
        shades = Shading(picture, {});
    }
    for (const Trouble& trouble : found) {
        areas.push_back(plane.areasOf(trouble.where));
    }
    if (picture.overview && picture.overview->sample) {
        addPatch({scene, picture.overview->sample.get()});
    }
    if (layers.empty()) {
        addCovered();
    }
}

bool ArrayImage::has(int64_t index) const {
    return !isOutside(picture, index) || std::ranges::any_of(found, [&](const Trouble& trouble) {
        return trouble.look == Look::Outside && spans(trouble.where, index);
    });
}

std::optional<ElementState> ArrayImage::stateOf(int64_t index) const {
    const auto isKnown = [&](int64_t at) {
        return static_cast<uint64_t>(at) - picture.first < picture.marks.size();
    };
    if (isOutside(picture, index) || (isKnown(index) && isKnown(index + plane.group - 1))) {
        return elementState(picture, index);
    }
    for (const Layer& layer : layers) {
        if (const auto place = layer.patch ? placeInPatch(*layer.patch, index) : std::nullopt) {
            ElementState state = elementState(picture, *layer.patch, *place);
            state.wrong = elementState(picture, index).wrong;
            return state;
        }
    }
    const bool isTouched = picture.uncovered && placeInPatch(*picture.uncovered, index);
    return isTouched && plane.group == 1 ? std::optional(elementState(picture, index))
                                         : std::nullopt;
}

QRgb ArrayImage::pixelOf(const ElementState& state) const {
    const Look look = lookOf(state);
    return look > Look::Wrong ? lookColour(look).rgb() : shades.colourOf(state);
}

void ArrayImage::addCovered() {
    const auto first = static_cast<int64_t>(picture.first);
    const int64_t end = first + std::ssize(picture.marks);
    const int64_t top = first / plane.rowLength;
    const CellRange cells{top, (end - 1) / plane.rowLength + 1, 0, plane.columns};
    if (first == end || plane.columns > INT16_MAX || cells.bottom - top > INT16_MAX) {
        return;
    }
    QImage pixels(static_cast<int>(plane.columns), static_cast<int>(cells.bottom - top),
                  QImage::Format_ARGB32_Premultiplied);
    pixels.fill(Qt::transparent);
    for (int row = 0; row < pixels.height(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(pixels.scanLine(row));
        for (int column = 0; column < pixels.width(); ++column) {
            const int64_t index = plane.indexOf(top + row, column);
            if (index >= first && index + plane.group <= end) {
                line[column] = pixelOf(elementState(picture, index));
            }
        }
    }
    layers.push_back({cells, 1, std::move(pixels)});
}

bool ArrayImage::addPatch(const std::shared_ptr<const Patch>& patch) {
    const ArrayRegion* region = patch->region.get();
    if (region == nullptr || region->array != picture.id || region->step == 0 ||
        std::cmp_not_equal(region->rowLength, plane.rowLength) ||
        std::cmp_not_equal(region->group, plane.group) ||
        std::max(region->rows, region->columns) > mostPatchElements ||
        patch->marks.size() != region->rows * region->columns * region->group ||
        patch->values.size() != patch->marks.size() * picture.type->size) {
        return false;
    }
    const auto [top, left, step] =
        std::array{static_cast<int64_t>(region->top), static_cast<int64_t>(region->left),
                   static_cast<int64_t>(region->step)};
    QImage pixels(static_cast<int>(region->columns), static_cast<int>(region->rows),
                  QImage::Format_ARGB32_Premultiplied);
    size_t place = 0;
    for (int row = 0; row < pixels.height(); ++row) {
        auto* line = reinterpret_cast<QRgb*>(pixels.scanLine(row));
        for (int column = 0; column < pixels.width(); ++column, place += plane.group) {
            const int64_t index = plane.indexOf(top + row * step, left + column * step);
            line[column] =
                isOutside(picture, index) ? 0 : pixelOf(elementState(picture, *patch, place));
        }
    }
    const CellRange cells{top, top + pixels.height() * step, left, left + pixels.width() * step};
    if (layers.size() == mostLayers) {
        // The first two are the widest.
        layers.erase(layers.begin() + 2);
    }
    layers.push_back({cells & inside(), step, std::move(pixels), patch});
    return true;
}

bool ArrayImage::hasLayer(const CellRange& cells, double step) const {
    return cells.isEmpty() || picture.marks.size() == picture.length ||
           std::ranges::any_of(layers, [&](const Layer& layer) {
               return layer.patch && static_cast<double>(layer.step) <= step &&
                      (layer.cells & cells) == cells;
           });
}

std::optional<ArrayRegion> ArrayImage::missing(const Camera& camera) const {
    std::vector<Sheet::Part> parts = plane.partsIn(camera.seen());
    // Many slices come in one piece.
    if (parts.size() > 4) {
        for (const Sheet::Part& part : parts) {
            parts.front().cells = parts.front().cells | part.cells;
        }
        parts.resize(1);
    }
    for (const Sheet::Part& part : parts) {
        const CellRange seen = part.cells & inside();
        if (seen.isEmpty()) {
            continue;
        }
        ArrayRegion region;
        region.rows = seen.bottom - seen.top;
        region.columns = seen.right - seen.left;
        const auto step = std::max(static_cast<int64_t>(thinned(region, viewElements).step),
                                   static_cast<int64_t>(1 / camera.scale));
        if (hasLayer(seen, 1.5 * static_cast<double>(step))) {
            continue;
        }
        const auto margin = [&](int64_t side) {
            return std::max(side, leastPatchSide * step - side) / 2;
        };
        const int64_t down = margin(seen.bottom - seen.top);
        const int64_t across = margin(seen.right - seen.left);
        const CellRange cells = inside() & CellRange{seen.top - down, seen.bottom + down,
                                                     seen.left - across, seen.right + across};
        region.array = picture.id;
        region.rowLength = plane.rowLength;
        region.group = plane.group;
        region.top = cells.top;
        region.left = cells.left;
        region.step = step;
        region.rows = divideUp(cells.bottom - cells.top, step);
        region.columns = divideUp(cells.right - cells.left, step);
        region.wantsWriters = picture.written;
        return region;
    }
    return std::nullopt;
}

void ArrayImage::paint(QPainter& painter, const Camera& camera, bool colours) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    const std::vector<Sheet::Part> parts = plane.partsIn(camera.seen());
    bool isExact = colours && camera.scale >= 3;
    for (const Sheet::Part& part : parts) {
        // However thin the array is, it leaves a line.
        const QRectF ground =
            camera.toScreen((part.cells & inside()).rect().translated(part.shift));
        if (!ground.isEmpty()) {
            painter.fillRect(QRectF(ground.topLeft(), ground.size().expandedTo({1, 1})),
                             theme::inputCell);
        }
        if (colours) {
            paintLayers(painter, camera, part);
        }
        isExact = isExact && hasLayer(part.cells & inside(), 1);
    }
    paintTroubles(painter, camera, isExact);
    if (camera.scale >= cellScale) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setFont(theme::codeFont());
        for (const Sheet::Part& part : parts) {
            paintCells(painter, camera, part);
        }
    }
    painter.restore();
}

void ArrayImage::paintLayers(QPainter& painter, const Camera& camera,
                             const Sheet::Part& part) const {
    const auto onScreen = [&](const CellRange& cells) {
        return camera.toScreen(cells.rect().translated(part.shift));
    };
    const CellRange own = part.cells & inside();
    std::vector<const Layer*> shown;
    for (const Layer& layer : layers) {
        if (!(layer.cells & own).isEmpty()) {
            shown.push_back(&layer);
        }
    }
    std::ranges::sort(shown, std::greater(), &Layer::step);
    // Only from the finest layer that hides all below it.
    auto from = shown.begin();
    for (auto layer = shown.begin(); layer != shown.end(); ++layer) {
        from = (*layer)->patch && ((*layer)->cells & own) == own ? layer : from;
    }
    for (const Layer* layer : std::span(from, shown.end())) {
        const CellRange cells = layer->cells & own;
        const QRectF source = cells.rect().translated(-layer->cells.rect().topLeft());
        const auto step = static_cast<double>(layer->step);
        painter.drawImage(onScreen(cells), layer->pixels,
                          QRectF(source.topLeft() / step, source.size() / step));
    }
}

void ArrayImage::paintTroubles(QPainter& painter, const Camera& camera, bool isExact) const {
    for (size_t kind = 0; kind < found.size(); ++kind) {
        const Trouble& trouble = found[kind];
        // Patches tell each element's own state, but know nothing outside or of expected values.
        const bool isInLayers = trouble.look != Look::Outside && trouble.look != Look::Wrong;
        if (isExact && isInLayers && (trouble.where.grain > 1 || camera.scale >= cellScale)) {
            continue;
        }
        std::vector<QRectF> placed;
        placed.reserve(areas[kind].size());
        for (const QRectF& area : areas[kind]) {
            placed.push_back(camera.toScreen(area));
        }
        paintTrouble(painter, trouble.look, placed, camera.screen);
    }
}

void ArrayImage::paintCells(QPainter& painter, const Camera& camera,
                            const Sheet::Part& part) const {
    const int gap = camera.scale >= legibleScale ? 2 : 1;
    for (int64_t row = part.cells.top; row < part.cells.bottom; ++row) {
        for (int64_t column = part.cells.left; column < part.cells.right; ++column) {
            const int64_t index = plane.indexOf(row, column);
            const std::optional<ElementState> state = stateOf(index);
            if (!state || !has(index)) {
                continue;
            }
            const CellRange cell{row, row + 1, column, column + 1};
            const QRectF exact = camera.toScreen(cell.rect().translated(part.shift));
            const QRect whole(exact.topLeft().toPoint(),
                              exact.bottomRight().toPoint() - QPoint(1, 1));
            const QRect rect = whole.adjusted(0, 0, -gap, -gap);
            const Look look = lookOf(*state);
            const QRgb colour = shades.colourOf(*state);
            painter.fillRect(whole, theme::paper);
            QColor ink = inkOn(colour);
            if (look >= Look::NeverWritten) {
                ink = paintCell(painter, rect, {look}, {}, false);
            } else {
                painter.fillRect(rect, QColor(colour));
            }
            if (camera.scale >= legibleScale) {
                paintValues(painter, rect, linesOf(index, *state), ink);
            }
        }
    }
}

std::vector<CellValue> ArrayImage::linesOf(int64_t index, const ElementState& state) const {
    std::vector<CellValue> lines = valuesOf(picture, state, state.wrong);
    for (int64_t channel = 1; channel < plane.group; ++channel) {
        if (const std::optional<ElementState> further = stateOf(index + channel)) {
            std::ranges::copy(valuesOf(picture, *further, false), std::back_inserter(lines));
        }
    }
    return lines;
}

}  // namespace warplens
