// Where in a whole array each kind of mistake lies, and how that is drawn so that a single element
// among millions still shows.
#pragma once

#include "gui/arrays/sheet.h"
#include "gui/map/cells.h"

namespace warplens {

struct Trouble {
    Look look = Look::NeverWritten;
    Stretches where;
};

/// The kinds that occur, the gravest last.
std::vector<Trouble> troublesOf(const Scene& scene, uint32_t place);

/// The start of the next stretch of mistakes, going round at the end. Elements that are merely
/// never written count only where there is nothing worse.
std::optional<int64_t> nextTrouble(const std::vector<Trouble>& troubles,
                                   std::optional<int64_t> from, bool backward);

/// `areas` are in pixels, and may be far smaller than one.
void paintTrouble(QPainter& painter, Look look, const std::vector<QRectF>& areas,
                  const QRectF& screen);

}  // namespace warplens
