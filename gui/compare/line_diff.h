// Two texts, line by line.
#pragma once

#include <QString>
#include <cstdint>
#include <string>
#include <vector>

namespace warplens {

struct DiffLine {
    enum class Kind : uint8_t { Same, Removed, Added };

    Kind kind = Kind::Same;
    /// Its numbers in the two texts. An added line counts as the one that it replaces or follows.
    uint32_t before = 0;
    uint32_t after = 0;
    QString text;
};

/// In each run of changes, the removed lines come first.
std::vector<DiffLine> diffLines(const std::string& before, const std::string& after);

/// The number that a line of the second text has in the first.
uint32_t lineBefore(const std::vector<DiffLine>& diff, uint32_t line);

}  // namespace warplens
