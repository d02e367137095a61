#include "gui/arrays/troubles.h"

#include "engine/model/stretches.h"
#include "gui/theme/theme.h"

#include <QPainter>
#include <map>
#include <set>

namespace warplens {
namespace {

constexpr double thinnest = 3;
constexpr int signSize = 13;
/// More signs than these would hide the array.
constexpr size_t mostSigns = 40;

QRectF grownTo(const QRectF& area, double least) {
    QRectF grown({}, area.size().expandedTo({least, least}));
    grown.moveCenter(area.center());
    return grown;
}

bool isThin(const QRectF& area) {
    return std::min(area.width(), area.height()) < 2 * thinnest;
}

void paintArea(QPainter& painter, Look look, const QRectF& area) {
    const QColor colour = lookColour(look);
    if (isThin(area)) {
        painter.fillRect(area, colour);
        return;
    }
    if (look == Look::NeverWritten) {
        painter.fillRect(area, theme::paper);
        paintHatching(painter, area);
        return;
    }
    painter.fillRect(area, theme::tint(colour, 0.3F));
    painter.fillRect(area, QBrush(theme::tint(colour, 0.7F), Qt::DiagCrossPattern));
    painter.setPen(QPen(colour, 1, look == Look::Outside ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5));
}

}  // namespace

std::vector<Trouble> troublesOf(const Scene& scene, uint32_t place) {
    const ArrayPicture& array = scene.array(place);
    std::map<Look, StretchBuilder> covered;
    for (size_t at = 0; at < array.marks.size(); ++at) {
        const auto index = static_cast<int64_t>(array.first + at);
        if (const Look look = lookOf(elementState(array, index)); look >= Look::NeverWritten) {
            covered[look].add(index);
        }
    }
    for (const int64_t index : scene.touchedIndices(place)) {
        if (isOutside(array, index) && index != INT64_MAX) {
            covered[Look::Outside].add(index);
        }
    }

    static const Overview none;
    const Overview& overview = array.overview ? *array.overview : none;
    std::vector<Trouble> troubles;
    for (const auto& [look, whole] : {std::pair{Look::NeverWritten, overview.neverWritten.get()},
                                      {Look::Wrong, overview.wrong.get()},
                                      {Look::ReadUnset, overview.readUnset.get()},
                                      {Look::Outside, overview.outside.get()},
                                      {Look::Race, overview.races.get()}}) {
        Stretches where = whole != nullptr && whole->count != 0 ? *whole : *covered[look].take();
        if (where.count != 0 && where.bounds.size() >= 2) {
            troubles.push_back({look, std::move(where)});
        }
    }
    return troubles;
}

std::optional<int64_t> nextTrouble(const std::vector<Trouble>& troubles,
                                   std::optional<int64_t> from, bool backward) {
    std::set<int64_t> starts;
    for (const Trouble& trouble : troubles) {
        if (trouble.look != Look::NeverWritten || troubles.size() == 1) {
            for (size_t at = 0; at < trouble.where.bounds.size(); at += 2) {
                starts.insert(trouble.where.bounds[at]);
            }
        }
    }
    if (starts.empty()) {
        return std::nullopt;
    }
    if (backward) {
        const auto after = from ? starts.lower_bound(*from) : starts.end();
        return *std::prev(after == starts.begin() ? starts.end() : after);
    }
    const auto next = from ? starts.upper_bound(*from) : starts.begin();
    return next != starts.end() ? *next : *starts.begin();
}

void paintTrouble(QPainter& painter, Look look, const std::vector<QRectF>& areas,
                  const QRectF& screen) {
    // Of the specks that fall on one spot, one is drawn.
    const auto across = static_cast<size_t>(screen.width() / thinnest) + 2;
    std::vector<bool> taken(across * (static_cast<size_t>(screen.height() / thinnest) + 2));
    std::vector<QPointF> signs;
    std::vector<QRectF> wide;
    for (const QRectF& whole : areas) {
        const QRectF area = grownTo(whole, thinnest) & screen;
        if (area.isEmpty()) {
            continue;
        }
        if (std::max(area.width(), area.height()) < 2 * thinnest) {
            const QPointF spot = (area.center() - screen.topLeft()) / thinnest;
            auto seen =
                taken[static_cast<size_t>(spot.y()) * across + static_cast<size_t>(spot.x())];
            if (seen) {
                continue;
            }
            seen = true;
        }
        isThin(area) ? paintArea(painter, look, area) : wide.push_back(area);
        // Hatching is a sign in itself, once there is room for it.
        if (look != Look::NeverWritten || std::max(area.width(), area.height()) < signSize) {
            signs.push_back(area.center());
        }
    }
    // Last, so that they hide the part rows at their own ends.
    for (const QRectF& area : wide) {
        paintArea(painter, look, area);
    }
    if (signs.size() > mostSigns) {
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPointF centre : signs) {
        const QRect rect = grownTo({centre, QSizeF(0, 0)}, signSize).toRect();
        painter.fillRect(rect, theme::paper);
        paintCell(painter, rect, {look}, {}, false);
        painter.setPen(QPen(lookColour(look), 1.2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect, 2, 2);
    }
    painter.restore();
}

}  // namespace warplens
