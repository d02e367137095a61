// Tells where a finding may be the fault of a guess rather than of the kernel, and what to change.
#pragma once

#include "engine/checks/findings.h"
#include "engine/lone/second_guesses.h"

namespace warplens::lone {

/// Fills in the finding's guess and adds offers, where it depends on one.
void blameGuesses(const Setup& setup, const Kernel& kernel,
                  std::span<const NamedConstant> constants, const SecondGuesses& tried,
                  Finding& finding);

/// A note for a kernel that was given the whole tiles, or the ghost cells, that it counts on.
void noteAssumedSizes(const Setup& setup, const Kernel& kernel, Findings& findings);

}  // namespace warplens::lone
