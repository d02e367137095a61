// How much of an array one access asks for, by the bounds of its index's variables.
#pragma once

#include "engine/lone/layout.h"

namespace warplens::lone {

struct Room {
    /// An offset that is still unknown counts as very large.
    [[nodiscard]] double sizeWith(const Sizes& sizes) const;

    Polynomial length;
    /// A scalar, an offset or a named constant has a say in it.
    bool isCounted = false;
};

/// That of the outermost variable; empty where it cannot be read. It adds symbols to the reading.
std::optional<Room> roomFor(Layout& layout, const Sizes& sizes, const Use& use);

}  // namespace warplens::lone
