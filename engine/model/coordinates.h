// Where things are in a launch: its sizes, one thread, one element.
#pragma once

#include <compare>
#include <cstdint>

namespace warplens {

inline constexpr uint32_t lanesPerWarp = 32;

/// An extent, or a position inside one. Linear numbers run x fastest.
struct Dim3 {
    uint32_t x = 1;
    uint32_t y = 1;
    uint32_t z = 1;

    [[nodiscard]] uint64_t count() const { return uint64_t{x} * y * z; }
    /// How many coordinates it takes to name a position.
    [[nodiscard]] int dimensions() const { return z > 1 ? 3 : 1 + static_cast<int>(y > 1); }
    [[nodiscard]] Dim3 position(uint64_t linear) const {
        return {static_cast<uint32_t>(linear % x), static_cast<uint32_t>(linear / x % y),
                static_cast<uint32_t>(linear / x / y)};
    }
    bool operator==(const Dim3&) const = default;
};

/// What stands between a launch's angle brackets.
struct Shape {
    Dim3 grid;
    Dim3 block;
    uint64_t sharedBytes = 0;

    [[nodiscard]] uint64_t threads() const { return grid.count() * block.count(); }
    bool operator==(const Shape&) const = default;
};

/// Both numbers are linear.
struct ThreadRef {
    uint64_t block = 0;
    uint32_t thread = 0;

    auto operator<=>(const ThreadRef&) const = default;
};

/// `array` is an ArrayPicture's id. `block` tells a shared array's copies apart, and is else 0.
struct ElementRef {
    uint32_t array = 0;
    uint64_t block = 0;
    int64_t index = 0;

    auto operator<=>(const ElementRef&) const = default;
};

}  // namespace warplens

namespace warplens::wire {
struct Shape;
struct ThreadRef;
struct ElementRef;
}  // namespace warplens::wire

// The generated wire code calls these, by these names.
// NOLINTBEGIN(readability-identifier-naming)
namespace flatbuffers {
warplens::wire::Shape PackShape(const warplens::Shape& shape);
warplens::Shape UnPackShape(const warplens::wire::Shape& shape);
warplens::wire::ThreadRef PackThreadRef(const warplens::ThreadRef& ref);
warplens::ThreadRef UnPackThreadRef(const warplens::wire::ThreadRef& ref);
warplens::wire::ElementRef PackElementRef(const warplens::ElementRef& ref);
warplens::ElementRef UnPackElementRef(const warplens::wire::ElementRef& ref);
}  // namespace flatbuffers
// NOLINTEND(readability-identifier-naming)
