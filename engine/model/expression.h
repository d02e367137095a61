// A formula that the user types: a C expression over numbers and arrays, with sums.
// docs/lone-kernels.md has the grammar.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace warplens {

/// Wide enough for every integer and float of a kernel. Whole numbers divide as in C.
struct Number {
    long double value = 0;
    bool isWhole = true;
};

/// Says what is wrong with a formula, as a clause with no full stop.
struct BadFormula : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What the names in a formula stand for. On its own it knows none.
class Names {
public:
    virtual ~Names() = default;
    virtual std::optional<Number> scalar(const std::string& /*name*/) { return {}; }
    /// Empty where there is no such array.
    virtual std::optional<uint64_t> length(const std::string& /*array*/) { return {}; }
    /// The index lies inside the array. `field` is empty where the formula names none.
    virtual Number element(const std::string& /*array*/, uint64_t /*index*/,
                           const std::string& /*field*/) {
        return {};
    }
};

using Expression = std::function<Number()>;

/// Both this and the result throw BadFormula. The result asks `names` anew each time.
Expression parseExpression(std::string_view text, Names& names);

/// The value of a formula that has no names; empty for any other text.
std::optional<Number> plainValue(std::string_view text);

}  // namespace warplens
