// The note about elements of a result that no thread came to.
#pragma once

#include "engine/checks/findings.h"
#include "engine/memory/allocations.h"

namespace warplens {

/// For bytes that the program takes as a result. `use` is where it does so.
void noteUntouched(Findings& findings, Allocation& allocation, uint64_t offset, uint64_t bytes,
                   Place use);

}  // namespace warplens
