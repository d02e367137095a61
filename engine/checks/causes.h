// The likely cause of a mistake, where the evidence shows one. Each gives a few sentences, or
// nothing.
#pragma once

#include "engine/memory/allocations.h"

namespace warplens {

/// Why the last kernel that wrote to an allocation left some of it alone.
std::string causeOfGaps(const Allocation& allocation);

inline std::string asParagraph(const std::string& text) {
    return text.empty() ? text : "\n\n" + text;
}

}  // namespace warplens
