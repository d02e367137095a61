// How one cell looks. Every state has a shape of its own, so that none rests on colour alone.
// The map and its legend both draw with this.
#pragma once

#include "gui/map/band.h"

#include <QColor>

class QPainter;
class QRect;

namespace warplens {

enum class Look : uint8_t {
    Thread,
    IdleThread,
    StrayThread,
    Input,
    Written,
    NeverWritten,
    ReadUnset,
    Race,
    Outside
};

struct CellStyle {
    Look look = Look::Input;
    /// Of the block that the thread is in, or that wrote the element.
    QColor colour;
    /// Every other warp is a little darker.
    bool shaded = false;

    [[nodiscard]] bool isMistake() const { return look >= Look::ReadUnset; }
};

CellStyle cellStyle(const Scene& scene, CellId cell);
/// A thread's number or an element's value, in at most `room` characters; else empty.
QString cellText(const Scene& scene, CellId cell, int room);
void paintCell(QPainter& painter, const QRect& rect, const CellStyle& style, const QString& text,
               bool lit);

}  // namespace warplens
