// Causes that lie in an index, or in the sizes that it is used with. Each function gives a few
// sentences, or nothing where the evidence does not show one.
#pragma once

#include "engine/checks/observer.h"

namespace warplens::causes {

/// The index does not give each thread an element of its own.
std::string ofSharedIndex(const LaunchContext& launch, uint32_t site, const Array& array);
std::string ofOverrun(const LaunchContext& launch, const Touch& touch);
/// Why the store at `site` has left the element at `index` alone.
std::string ofGap(const LaunchContext& launch, uint32_t site, const Array& array, uint64_t index);
std::string ofUnsetElement(const Touch& touch);

/// The threads outnumber the array's columns with no guard, so that the spare ones land in the next
/// row, and in the end outside.
bool wrapsAround(const LaunchContext& launch, uint32_t site, const Array& array);

}  // namespace warplens::causes
