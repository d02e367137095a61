// printf as device code calls it: the arguments lie packed in memory, each at its own alignment.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace warplens {

struct Printed {
    std::string text;
    /// What a GPU's printf returns.
    uint32_t arguments = 0;
};

/// Missing arguments count as zero. `textAt` gives the string that a pointer leads to.
Printed devicePrintf(std::string_view format, std::string_view arguments,
                     const std::function<std::string_view(uint64_t)>& textAt);

}  // namespace warplens
