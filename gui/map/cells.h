// How one cell looks. Every state has a shape of its own, so that none rests on colour alone.
// The map and its legend both draw with this.
#pragma once

#include "gui/state/scene.h"

#include <QColor>
#include <QFont>

class QPainter;
class QRect;
class QRectF;

namespace warplens {

/// An element by its array's place in the scene, or a drawn thread.
struct CellId {
    static constexpr uint32_t threads = UINT32_MAX;

    uint32_t place = threads;
    int64_t index = 0;

    [[nodiscard]] bool isThread() const { return place == threads; }
    auto operator<=>(const CellId&) const = default;
};

/// Threads, then elements by how much is amiss with them.
enum class Look : uint8_t {
    Thread,
    IdleThread,
    /// At a step: it has not begun, or has ended.
    AbsentThread,
    RunningThread,
    MaskedThread,
    WaitingThread,
    StrayThread,
    Input,
    Written,
    NeverWritten,
    Wrong,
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

    [[nodiscard]] bool isMistake() const { return look >= Look::Wrong; }
};

/// The global element that an element of a shared array was last loaded from.
std::optional<CellId> originOf(const Scene& scene, CellId cell);

Look lookOf(const ElementState& state);
/// Of the looks from NeverWritten on.
QColor lookColour(Look look);
CellStyle cellStyle(const Scene& scene, CellId cell);
/// A thread's number or an element's value, in at most `room` characters; else empty.
QString cellText(const Scene& scene, CellId cell, int room);

/// The size of the text in a cell of this height; 0 where it is too small for any.
int cellFontPixels(int height);
/// Gives the colour of its text.
QColor paintCell(QPainter& painter, const QRect& rect, const CellStyle& style, const QString& text,
                 bool lit);
void paintHatching(QPainter& painter, const QRectF& rect);

}  // namespace warplens
