// Which part of a thread's story is on show. The editor and the inspector both go by this, so that
// their numbers are of the same round of a loop.
#pragma once

#include "engine/model/model.h"

#include <optional>

namespace warplens {

class Workbench;

struct StoryReading {
    /// The workbench's story is this one.
    StoryReading(const Workbench& workbench, const ThreadStory& story);

    /// A place in ThreadStory::steps: the latest access up to the shown step, or else the one that
    /// the focus is about.
    std::optional<size_t> access;
    /// The thread's variables then.
    std::vector<VariableValue> variables;
    /// Those of the access, or of the variable that the shown step sets.
    std::vector<Derivation> derivations;
};

}  // namespace warplens
