#include "gui/map/cell_values.h"

#include "engine/model/values.h"
#include "gui/theme/theme.h"
#include "gui/theme/words.h"

#include <QPainter>

namespace warplens {

QString CellValue::text(int room) const {
    return bytes != nullptr ? Words::shortValue(scalarType(scalar), bytes, room) : QString();
}

std::vector<CellValue> valuesOf(const ArrayPicture& array, const ElementState& state,
                                bool withExpected) {
    const std::vector<Field>& fields = array.type->fields;
    std::vector<CellValue> values;
    for (size_t at = 0; state.fields != nullptr && at < std::min(fields.size(), mostShownFields);
         ++at) {
        const bool isUnset = (state.unsetFields >> at & 1) != 0;
        const bool isUntouched = array.touchedFields != 0 && (array.touchedFields >> at & 1) == 0;
        values.push_back({fields[at].scalar, isUnset ? nullptr : state.fields + fields[at].offset,
                          isUntouched ? CellValue::Tone::Untouched : CellValue::Tone::Plain});
    }
    if (withExpected && state.expected != nullptr && fields.size() == 1) {
        values.resize(1);
        values.push_back(
            {fields[0].scalar, state.expected + fields[0].offset, CellValue::Tone::Expected});
    }
    return values;
}

void paintValues(QPainter& painter, const QRect& rect, const std::vector<CellValue>& values,
                 const QColor& ink) {
    constexpr int smallest = 9;
    constexpr int roomyCharacters = 6;
    const int height = (rect.height() - 2) / std::max(static_cast<int>(values.size()), 1);
    if (height < smallest) {
        return;
    }
    const int wide = static_cast<int>(rect.width() / (characterWidth * roomyCharacters));
    const int pixels = std::clamp(std::min(height - 2, wide), smallest, 15);
    if (painter.font().pixelSize() != pixels) {
        painter.setFont(theme::fittedFont(pixels));
    }
    const int room = static_cast<int>((rect.width() - 1) / (characterWidth * pixels));
    QRect line(rect.left(), rect.center().y() + 1 - height * static_cast<int>(values.size()) / 2,
               rect.width(), height);
    for (const CellValue& value : values) {
        if (value.bytes == nullptr) {
            paintHatching(painter, line.adjusted(2, 1, -2, -1));
        } else {
            const std::array inks{ink, theme::translucent(ink, 0.45F), theme::success};
            painter.setPen(inks.at(static_cast<size_t>(value.tone)));
            painter.drawText(line, Qt::AlignCenter | Qt::TextDontClip, value.text(room));
        }
        line.translate(0, height);
    }
}

}  // namespace warplens
