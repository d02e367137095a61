// What was changed or supplied so that a source compiles, and the note that tells of it.
#pragma once

#include "engine/model/model.h"

#include <cstdint>
#include <string>
#include <vector>

namespace warplens {

struct Adjustment {
    std::string file;
    uint32_t line;
    /// A sentence without its full stop. Equal ones are told together.
    std::string description;
};

/// The `adjusted-source` note for at least one adjustment.
Finding adjustmentNote(std::vector<Adjustment> adjustments);

}  // namespace warplens
