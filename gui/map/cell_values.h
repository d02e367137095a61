// Several values in one cell, over one another: a struct's fields, a pixel's channels, or a value
// and the one that was expected.
#pragma once

#include "gui/map/cells.h"

namespace warplens {

inline constexpr size_t mostShownFields = 6;
/// The width of the code font, as a share of its size.
inline constexpr double characterWidth = 0.6;

struct CellValue {
    enum class Tone : uint8_t { Plain, Untouched, Expected };

    Scalar scalar = Scalar::Opaque;
    /// Null where the field holds no value.
    const uint8_t* bytes = nullptr;
    Tone tone = Tone::Plain;

    /// Empty where it takes more than `room` characters.
    [[nodiscard]] QString text(int room) const;
};

/// One for each field. Only a scalar's expected value is added.
std::vector<CellValue> valuesOf(const ArrayPicture& array, const ElementState& state,
                                bool withExpected);

/// Nothing is drawn where the lines would be too low to read.
void paintValues(QPainter& painter, const QRect& rect, const std::vector<CellValue>& values,
                 const QColor& ink);

}  // namespace warplens
