// Checks many submissions at once. Each gets a new warplens-check, so that no other's source or
// output is in its memory, and none can bring down another.
#pragma once

#include "engine/cli/invocation.h"

namespace warplens {

/// `words` is the command line that gave the invocation. Gives the exit status.
int gradeEach(const Invocation& invocation, std::span<char*> words);

}  // namespace warplens
