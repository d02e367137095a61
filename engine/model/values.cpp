#include "engine/model/values.h"

#include <array>
#include <charconv>
#include <cstring>

namespace warplens {

size_t scalarSize(Scalar scalar) {
    return withScalarType(scalar, [](auto zero) { return sizeof zero; });
}

ElementType scalarType(Scalar scalar) {
    static constexpr std::array names{
        "byte",           "bool",   "char",         "unsigned char", "short",
        "unsigned short", "int",    "unsigned int", "long long",     "unsigned long long",
        "float",          "double", "pointer"};
    ElementType type;
    type.name = names.at(static_cast<size_t>(scalar));
    type.size = static_cast<uint32_t>(scalarSize(scalar));
    type.fields.emplace_back().scalar = scalar;
    return type;
}

std::string scalarText(Scalar scalar, const uint8_t* bytes) {
    return withScalarType(scalar, [&](auto value) -> std::string {
        std::memcpy(&value, bytes, sizeof value);
        if (scalar == Scalar::Bool) {
            return value != 0 ? "true" : "false";
        }
        if (scalar == Scalar::Pointer) {
            return value != 0 ? "pointer" : "null";
        }
        std::array<char, 32> text{};
        return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
    });
}

std::string elementText(const ElementType& type, const uint8_t* element) {
    if (type.fields.size() == 1) {
        return scalarText(type.fields[0].scalar, element + type.fields[0].offset);
    }
    std::string text = "{";
    for (const Field& field : type.fields) {
        text += (text.size() > 1 ? ", " : "") + scalarText(field.scalar, element + field.offset);
    }
    return text + "}";
}

double scalarNumber(Scalar scalar, const uint8_t* bytes) {
    return withScalarType(scalar, [&](auto value) {
        std::memcpy(&value, bytes, sizeof value);
        return static_cast<double>(value);
    });
}

double elementNumber(const ElementType& type, const uint8_t* element) {
    return type.fields.empty()
               ? 0
               : scalarNumber(type.fields[0].scalar, element + type.fields[0].offset);
}

}  // namespace warplens
