// Reading an element's bytes as a number or as text, by its type.
#pragma once

#include "engine/model/model.h"

#include <cstdlib>
#include <string>

namespace warplens {

/// Calls `use` with a zero of the C++ type that holds `scalar`.
template <typename Use> decltype(auto) withScalarType(Scalar scalar, Use&& use) {
    switch (scalar) {
    case Scalar::I8:
        return use(int8_t{});
    case Scalar::I16:
        return use(int16_t{});
    case Scalar::U16:
        return use(uint16_t{});
    case Scalar::I32:
        return use(int32_t{});
    case Scalar::U32:
        return use(uint32_t{});
    case Scalar::I64:
        return use(int64_t{});
    case Scalar::U64:
    case Scalar::Pointer:
        return use(uint64_t{});
    case Scalar::F32:
        return use(float{});
    case Scalar::F64:
        return use(double{});
    default:
        return use(uint8_t{});
    }
}

size_t scalarSize(Scalar scalar);

/// The type with one nameless field, under its C name.
ElementType scalarType(Scalar scalar);

/// Exact: a float gets the fewest digits that tell it from its neighbours.
std::string scalarText(Scalar scalar, const uint8_t* bytes);

/// "7", or "{1, 2.5}" for a struct.
std::string elementText(const ElementType& type, const uint8_t* element);

double scalarNumber(Scalar scalar, const uint8_t* bytes);

/// For plots; a struct gives its first field, and a type with no fields 0.
double elementNumber(const ElementType& type, const uint8_t* element);

}  // namespace warplens
