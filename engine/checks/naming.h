// Threads, elements and amounts in a learner's words.
#pragma once

#include "engine/checks/site.h"

namespace warplens {

/// "3", or "(3, 1)" inside a 2D extent.
std::string positionText(Dim3 extent, uint64_t linear);

/// "16 × 16".
std::string extentText(Dim3 extent);

/// "thread 3 of block 4".
std::string threadText(const Shape& shape, ThreadRef thread);

/// "out[16]", "tile[2][7]", or "total" for a single value.
std::string elementName(const Array& array, int64_t offset);

/// The same with the field, where only one is touched: "bodies[3].mass".
std::string touchedName(const Touch& touch);

/// "1 element", "16 elements".
std::string counted(uint64_t count, std::string_view noun);

/// "reads", "writes" or "atomically updates".
std::string_view verbFor(AccessKind kind);

/// "note", "warning" or "error".
std::string_view severityName(Severity severity);

/// A paragraph to append, or nothing where the cause is empty.
std::string likelyCause(const std::string& cause);

/// With a capital first letter.
std::string sentence(std::string text);

}  // namespace warplens
