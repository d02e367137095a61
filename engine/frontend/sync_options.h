// The sync options as edits of the source: checkboxes, and places for new barriers.
#pragma once

#include "engine/frontend/survey.h"

#include <string_view>
#include <vector>

namespace warplens {

/// A source before and after its repairs. Both have the same offsets: the repaired text is the
/// one to read, and the original the one to copy from.
struct SourceTexts {
    std::string_view original;
    std::string_view repaired;
};

/// In the order of the source.
std::vector<SyncPoint> syncPoints(SourceTexts texts, const SyncFacts& facts);

/// In the order of the source, and on one line from the inside out.
std::vector<BarrierSlot> barrierSlots(SourceTexts texts, const SyncFacts& facts);

}  // namespace warplens
