#include "gui/map/insets.h"

#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {
namespace {

/// Gives the places of the indices that have cells.
std::vector<QRectF> paintBar(QPainter& painter, const MapLayout::Inset& inset,
                             const ArrayImage& image) {
    // What lies outside the array gets up to a quarter of its length at either end.
    const auto length = static_cast<double>(image.array().length);
    const auto shown = [&](int64_t index) {
        return std::clamp(static_cast<double>(index), -length / 4, length * 5 / 4);
    };
    double first = 0;
    double last = std::max(length, 1.0);
    for (const Trouble& trouble : image.troubles()) {
        first = std::min(first, shown(trouble.where.bounds.front()));
        last = std::max(last, shown(trouble.where.bounds.back()));
    }
    const QRectF bar = inset.rect;
    const auto placesOf = [&](const std::vector<int64_t>& bounds) {
        const auto across = [&](int64_t index) {
            return bar.left() + (shown(index) - first) / (last - first) * bar.width();
        };
        std::vector<QRectF> places;
        for (size_t at = 0; at + 1 < bounds.size(); at += 2) {
            const double left = across(bounds[at]);
            if (places.empty() || places.back().right() + 1 < left) {
                places.emplace_back(left, bar.top(), 0, bar.height());
            }
            places.back().setRight(across(bounds[at + 1]));
        }
        return places;
    };
    painter.fillRect(placesOf({0, static_cast<int64_t>(length)}).front(),
                     image.array().written ? theme::tint(theme::accent, 0.25F) : theme::inputCell);
    for (const Trouble& trouble : image.troubles()) {
        paintTrouble(painter, trouble.look, placesOf(trouble.where.bounds), bar);
    }
    return placesOf(inset.content.shown.bounds);
}

}  // namespace

Camera cameraOf(const MapLayout::Inset& inset, const ArrayImage& image) {
    // Never so large that cells are drawn, which the band has.
    constexpr double largest = 14;
    return Camera::fitting(image.sheet().bounds(), inset.rect, largest);
}

void paintInset(QPainter& painter, const MapLayout::Inset& inset, const ArrayImage& image) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    std::vector<QRectF> shown;
    if (inset.content.shape.isEmpty()) {
        shown = paintBar(painter, inset, image);
    } else {
        const Camera camera = cameraOf(inset, image);
        // The values of an input would only distract from its marks.
        image.paint(painter, camera, image.array().written || inset.content.isImage);
        for (const QRectF& area : image.sheet().areasOf(inset.content.shown)) {
            shown.push_back(camera.toScreen(area));
        }
    }
    // An axis always keeps its ends, which would only clutter the frames.
    constexpr size_t mostFrames = 12;
    const auto thickness = [&](const QRectF& area) {
        return inset.content.shape.isEmpty() ? area.width() : std::min(area.width(), area.height());
    };
    if (!shown.empty() && shown.size() <= mostFrames) {
        const double thickest = thickness(std::ranges::max(shown, {}, thickness));
        painter.setPen(QPen(theme::ink, 1));
        painter.setBrush(Qt::NoBrush);
        for (const QRectF& area : shown) {
            if (thickness(area) > thickest / 3) {
                painter.drawRect(area.adjusted(-1, -1, 0, 0));
            }
        }
    }
    painter.restore();
}

}  // namespace warplens
