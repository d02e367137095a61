// Causes that lie in an index, or in the sizes that it is used with.
#pragma once

#include "engine/checks/observer.h"
#include "engine/checks/remedy.h"

namespace warplens::causes {

/// The index does not give each thread an element of its own.
Cause ofSharedIndex(const LaunchContext& launch, uint32_t site, const Array& array);
/// The part of that which shows in how blockIdx, blockDim and threadIdx are put together.
Cause ofWrongTerms(const LaunchContext& launch, uint32_t site, const Array& array);
Cause ofOverrun(const LaunchContext& launch, const Touch& touch);
/// Why the store at `site` has left the element at `index` alone.
Cause ofGap(const LaunchContext& launch, uint32_t site, const Array& array, uint64_t index);
Cause ofUnsetElement(const Touch& touch);

/// The threads outnumber the array's columns with no guard, so that the spare ones land in the next
/// row, and in the end outside.
bool wrapsAround(const LaunchContext& launch, uint32_t site, const Array& array);

}  // namespace warplens::causes
