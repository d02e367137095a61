// The whole numbers that a source names, and the source with other values in their place.
#pragma once

#include "engine/frontend/survey.h"

#include <string_view>

namespace warplens {

class SizeConstants {
public:
    /// `text` is a repaired source.
    SizeConstants(std::string_view text, const Request& request);

    /// For that text, or the one it was repaired from. The lines stay as they are.
    [[nodiscard]] std::string applyTo(std::string text) const;
    /// Makes edits of the changed text fit the user's.
    void restore(std::vector<TextEdit>& edits) const;

    std::vector<NamedConstant> constants;
    /// Why a value that the request gives cannot be used; else empty.
    std::string problem;

private:
    void add(std::string_view text, std::string_view name, Span value, bool isVariable);
    void makeSmall(std::string_view text);
    void takeChoices(const Request& request);

    /// Where each value is written, in rising order, and its place in `constants`.
    std::vector<std::pair<Span, size_t>> values;
};

}  // namespace warplens
