// Host code keeps its position in a word that the runtime can read at any time.
#pragma once

#include <cstdint>

namespace warplens {

struct HostPlace {
    uint32_t line;
    uint16_t column;
    /// A place in Translation.userFiles.
    uint16_t file : 15;
    /// For a call: the program does something with its result.
    uint16_t usesResult : 1;
};

}  // namespace warplens
