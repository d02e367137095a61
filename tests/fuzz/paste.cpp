#include "engine/frontend/text_repair.h"
#include "engine/frontend/tokens.h"
#include "tests/fuzz/fuzzer.h"

#include <algorithm>

void warplens::fuzz(std::string_view input) {
    std::vector<Adjustment> adjustments;
    const std::string repaired = repairText("a.cu", input, adjustments);
    require(repaired.size() == input.size(), "the text keeps its length");
    const auto isLineEnd = [](char letter) { return letter == '\n'; };
    require(std::ranges::equal(input, repaired,
                               [&](char was, char is) { return !isLineEnd(was) || isLineEnd(is); }),
            "the lines end where they did");
    for (const Directive& directive : directivesOf(repaired)) {
        require(directive.offset <= directive.end && directive.end <= repaired.size(),
                "a directive lies in the text");
    }
}
