// Supplies what a pasted source uses and does not bring along: standard headers, the names of
// Windows, check macros, and calls that the toolkit has dropped.
//
// Nothing is supplied before the compiler has missed it, so the user's own definitions win.
#pragma once

#include "engine/frontend/adjustment.h"
#include "engine/frontend/tokens.h"

#include <set>
#include <string>
#include <vector>

namespace warplens {

/// The name that one of Clang's errors misses; else empty.
std::string_view missingName(std::string_view message);

/// Whether the source declares the name itself, if too late or out of reach. Then the error is
/// the user's to hear.
bool declares(const std::vector<Token>& tokens, std::string_view name, bool isType);

class Supplements {
public:
    /// Adds what these errors of `source` ask for. False where that is nothing new.
    bool answer(const std::vector<Finding>& errors, const SourceFile& source);

    /// Puts back the first error where a supplied name still fails: an undeclared variable called
    /// `array` or `half` is no missing header.
    void restoreMisread(std::vector<Finding>& errors) const;

    /// Includes of standard headers, which are worth precompiling.
    [[nodiscard]] const std::string& includes() const { return includeLines; }
    [[nodiscard]] const std::string& definitions() const { return definitionLines; }
    [[nodiscard]] const std::vector<Adjustment>& adjustments() const { return told; }

private:
    /// False where `lines` has it already.
    bool add(std::string& lines, const std::string& line);

    std::string includeLines;
    std::string definitionLines;
    std::set<std::string> added;
    std::vector<Adjustment> told;
    std::vector<Finding> answered;
};

}  // namespace warplens
