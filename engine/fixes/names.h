// What the names in a source stand for, as far as its text tells.
#pragma once

#include "engine/checks/code_facts.h"
#include "engine/fixes/code.h"

namespace warplens::fixes {

struct Definition {
    /// The name's token, where it gets its value.
    size_t name = 0;
    /// After the =, or between a constructor's brackets.
    Range value;
};

/// The latest before the token that names it, in the same function or outside any.
std::optional<Definition> definitionOf(const Code& code, size_t name);

/// The expression, and then the values of the variables that it is built from.
std::vector<Range> expansionOf(const Code& code, Range expression);

/// Whether the expansion has the word, or with an axis, a member such as threadIdx.y.
bool dependsOn(const Code& code, Range expression, std::string_view word,
               std::optional<size_t> axis = {});

/// The tokens of `word` that are followed by the axis: the blockIdx of blockIdx.y.
std::vector<size_t> findAlong(const Code& code, Range range, std::string_view word, size_t axis);

/// Those of `numbers` that have the value, and then the source's constants; else the number itself.
std::vector<std::string> namesFor(const Code& code, int64_t value,
                                  const std::vector<NamedNumber>& numbers);

/// The variable in an argument such as `(void**)&d_a` or `h.data()`; `argument.end` for none.
size_t variableIn(const Code& code, Range argument);

/// What sizeof takes for an element of the array in an argument: "float", or else "*a".
std::string elementOf(const Code& code, Range argument);

}  // namespace warplens::fixes
