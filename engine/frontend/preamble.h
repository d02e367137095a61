// The start of a source that can be precompiled: its system includes, and the macros above them.
//
// One fixed set of headers would be simpler, but every header can change a program's meaning.
#pragma once

#include "engine/frontend/adjustment.h"

#include <string>
#include <vector>

namespace warplens {

struct Preamble {
    std::string directives;
    /// The source with those includes blanked.
    std::string rest;
};

Preamble splitPreamble(const SourceFile& source, const std::vector<std::string>& includeFolders);

/// Tells of each include that a compatibility header stands in for.
std::vector<Adjustment> standInHeaders(const SourceFile& source,
                                       const std::vector<std::string>& includeFolders);

}  // namespace warplens
