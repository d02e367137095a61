// The colour of an element that is too small for its value: that of the block which wrote it, a
// shade for the value, or an image's own.
#pragma once

#include "gui/state/scene.h"

#include <QColor>
#include <array>

namespace warplens {

struct Colouring {
    enum class By : uint8_t { Writer, Value, Image };

    /// What says most about the array.
    static Colouring usual(const ArrayPicture& array);

    By by = By::Value;
    /// The field of a struct whose value counts.
    uint32_t field = 0;

    bool operator==(const Colouring&) const = default;
};

class Shading {
public:
    Shading(const ArrayPicture& shaded, Colouring wanted);

    /// How many elements make one cell: more than one for the channels of a pixel.
    [[nodiscard]] uint32_t group() const;
    /// The bytes of a pixel's further elements have to follow the state's.
    [[nodiscard]] QRgb colourOf(const ElementState& state) const;
    /// `share` runs from 0 for the lowest value to 1 for the highest.
    static QColor shade(double share);

    Colouring colouring;
    /// The values that the ends of the scale stand for.
    double lowest = 0;
    double highest = 0;

private:
    [[nodiscard]] double number(const uint8_t* bytes, uint32_t field) const;
    [[nodiscard]] QRgb pixelOf(const uint8_t* bytes) const;

    const ArrayPicture* array;
    std::array<QRgb, 64> scale{};
    std::vector<QRgb> blocks;
};

}  // namespace warplens
