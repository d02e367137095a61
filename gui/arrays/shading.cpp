#include "gui/arrays/shading.h"

#include "engine/model/values.h"
#include "gui/theme/theme.h"

#include <algorithm>
#include <cmath>

namespace warplens {

Colouring Colouring::usual(const ArrayPicture& array) {
    if (array.imageChannels != 0) {
        return {By::Image};
    }
    return {array.written ? By::Writer : By::Value};
}

Shading::Shading(const ArrayPicture& shaded, Colouring wanted) : colouring(wanted), array(&shaded) {
    for (size_t at = 0; at < scale.size(); ++at) {
        scale.at(at) = shade(static_cast<double>(at) / static_cast<double>(scale.size() - 1)).rgb();
    }
    for (int block = 0; block < theme::blockColourCount; ++block) {
        blocks.push_back(theme::tint(theme::blockColour(block), 0.38F).rgb());
    }
    if (colouring.by != Colouring::By::Value) {
        return;
    }
    bool isFirst = true;
    const auto include = [&](const ElementState& state) {
        const double value = number(state.bytes, colouring.field);
        if (std::isfinite(value)) {
            lowest = isFirst ? value : std::min(lowest, value);
            highest = isFirst ? value : std::max(highest, value);
            isFirst = false;
        }
    };
    for (size_t at = 0; at < shaded.marks.size(); ++at) {
        include(elementState(shaded, static_cast<int64_t>(shaded.first + at)));
    }
    if (const Patch* sample = shaded.overview ? shaded.overview->sample.get() : nullptr) {
        for (size_t at = 0; at < sample->marks.size(); ++at) {
            include(elementState(shaded, *sample, at));
        }
    }
}

uint32_t Shading::group() const {
    const bool isSpread = colouring.by == Colouring::By::Image && array->type->fields.size() == 1;
    return isSpread ? std::clamp(array->imageChannels, 1U, 4U) : 1;
}

QColor Shading::shade(double share) {
    return theme::tint(theme::muted, static_cast<float>(0.1 + 0.9 * share));
}

double Shading::number(const uint8_t* bytes, uint32_t field) const {
    const std::vector<Field>& fields = array->type->fields;
    return bytes != nullptr && field < fields.size()
               ? scalarNumber(fields[field].scalar, bytes + fields[field].offset)
               : NAN;
}

QRgb Shading::pixelOf(const uint8_t* bytes) const {
    const auto channel = [&](uint32_t at) {
        const double value =
            group() > 1 ? number(bytes + size_t{at} * array->type->size, 0) : number(bytes, at);
        const double share = value / array->imageWhite;
        return share > 0 ? static_cast<int>(std::lround(255 * std::min(share, 1.0))) : 0;
    };
    const int first = channel(0);
    return array->imageChannels < 3 ? qRgb(first, first, first)
                                    : qRgb(first, channel(1), channel(2));
}

QRgb Shading::colourOf(const ElementState& state) const {
    if (colouring.by == Colouring::By::Writer && state.writer) {
        return blocks[*state.writer % blocks.size()];
    }
    if (state.bytes == nullptr || (colouring.by == Colouring::By::Writer && state.neverWritten)) {
        return theme::paper.rgb();
    }
    if (colouring.by == Colouring::By::Image) {
        return pixelOf(state.bytes);
    }
    const double value = number(state.bytes, colouring.field);
    if (colouring.by == Colouring::By::Writer || array->type->fields.empty()) {
        return theme::inputCell.rgb();
    }
    if (!std::isfinite(value)) {
        return theme::codeKeyword.rgb();
    }
    // Halved, so that the span of the largest doubles stays finite.
    const double span = highest / 2 - lowest / 2;
    const double share = span > 0 ? std::clamp((value / 2 - lowest / 2) / span, 0.0, 1.0) : 0;
    return scale.at(std::lround(share * static_cast<double>(scale.size() - 1)));
}

}  // namespace warplens
