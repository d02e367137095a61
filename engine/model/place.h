// A position in the user's own source.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

namespace warplens {

/// Line 0 is nowhere. The file's name belongs to the translation, which outlives the run.
struct Place {
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;

    auto operator<=>(const Place&) const = default;
};

}  // namespace warplens
