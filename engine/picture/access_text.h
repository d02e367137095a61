// The parts of one access as a thread's story tells them: its brackets, its pointer and its value.
#pragma once

#include "engine/checks/site.h"

#include <optional>

namespace warplens {

std::string indexName(size_t place, size_t count);
/// The value of one pair of brackets, where the address leaves no doubt about it.
std::string indexText(const Touch& touch, size_t place, size_t count);
/// How many elements the touch lies after the pointer; empty unless it is of one whole element.
std::string distanceText(const Touch& touch, std::optional<uint64_t> pointer);
/// The "row" of `row[i]`, `row->x` or `*(row + i)`.
std::string baseName(const std::string& expression);
std::string valueText(const Touch& touch, const Site& site, const uint8_t* value);

}  // namespace warplens
