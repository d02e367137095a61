#include "engine/picture/access_text.h"

#include "engine/model/values.h"

#include <algorithm>

namespace warplens {

std::string indexName(size_t place, size_t count) {
    if (count == 2) {
        return place == 0 ? "first index" : "second index";
    }
    return count == 1 ? "index" : "index " + std::to_string(place + 1);
}

std::string indexText(const Touch& touch, size_t place, size_t count) {
    const Array& array = *touch.array;
    if (count != std::max<size_t>(array.extents.size(), 1) || (count > 1 && touch.isOutside())) {
        return {};
    }
    int64_t index = array.indexAt(touch.offset);
    for (size_t inner = count - 1; inner > place; --inner) {
        index /= static_cast<int64_t>(array.extents[inner]);
    }
    return std::to_string(place == 0 ? index : index % static_cast<int64_t>(array.extents[place]));
}

std::string distanceText(const Touch& touch, std::optional<uint64_t> pointer) {
    if (!pointer || touch.bytes != touch.array->type.size) {
        return {};
    }
    const auto bytes = static_cast<int64_t>(touch.array->address - *pointer) + touch.offset;
    return std::to_string(bytes / touch.bytes);
}

std::string baseName(const std::string& expression) {
    const size_t start = std::min(expression.find_first_not_of("*( "), expression.size());
    return expression.substr(start, expression.find_first_of("[-+) ", start) - start);
}

std::string valueText(const Touch& touch, const Site& site, const uint8_t* value) {
    const ElementType& type = touch.array->type;
    if (touch.bytes == type.size && touch.offset % type.size == 0) {
        return elementText(type, value);
    }
    for (const Field& field : type.fields) {
        if (field.offset == touch.offset % type.size && scalarSize(field.scalar) == touch.bytes) {
            return scalarText(field.scalar, value);
        }
    }
    return site.scalar == Scalar::Opaque ? "" : scalarText(site.scalar, value);
}

}  // namespace warplens
