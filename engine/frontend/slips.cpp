#include "engine/frontend/slips.h"

#include <clang/Basic/DiagnosticSema.h>

#include <algorithm>
#include <array>

namespace warplens {
namespace {

namespace diag = clang::diag;

struct Slip {
    unsigned warning;
    /// Null where Clang's own has the facts.
    const char* message;
    const char* explanation;
};

constexpr const char* emptyBody =
    "The semicolon is all that it governs, and the code below runs once in any case. Remove it.";

constexpr auto slips = std::to_array<Slip>({
    {diag::warn_empty_if_body, "A semicolon ends this if", emptyBody},
    {diag::warn_empty_for_body, "A semicolon ends this for", emptyBody},
    {diag::warn_unused_comma_left_operand, "The value before this comma is thrown away",
     "(a, b) by itself means just b. Two sizes are written dim3 block(a, b), with no =, or "
     "dim3(a, b); a matrix element is m[a][b]."},
    {diag::warn_condition_is_assignment, "This condition assigns", "To compare, write ==."},
    {diag::warn_format_conversion_argument_type_mismatch, nullptr,
     "printf and scanf do not convert, so this gives a wrong number. In printf, %d is for an int, "
     "%f for a float or a double, %lld for a long long and %zu for a size_t."},
    {diag::warn_printf_insufficient_data_args, "This format has more % than arguments",
     "Whatever lies in memory is printed in their place."},
});

}  // namespace

std::optional<Finding> slipNote(unsigned warning, const std::string& text) {
    const auto* slip = std::ranges::find(slips, warning, &Slip::warning);
    if (slip == slips.end()) {
        return {};
    }
    return Finding{.kind = "suspicious-code",
                   .severity = Severity::Note,
                   .message = slip->message != nullptr ? slip->message : "The " + text,
                   .explanation = slip->explanation};
}

}  // namespace warplens
