// What says where the camera is in an array: numbers along two edges, a minimap, and rings.
#pragma once

#include "gui/arrays/array_image.h"

#include <QMargins>

namespace warplens {

QMargins rulerMargins(const ArrayImage& image);
/// Covers all of `frame` that lies around the camera's screen.
void paintRulers(QPainter& painter, const ArrayImage& image, const Camera& camera,
                 const QRect& frame);

Camera minimapCamera(const ArrayImage& image, const QRectF& corner);
void paintMinimap(QPainter& painter, const ArrayImage& image, const Camera& camera,
                  const QRectF& corner);

void paintRings(QPainter& painter, const ArrayImage& image, const Camera& camera,
                const std::vector<int64_t>& indices);

}  // namespace warplens
