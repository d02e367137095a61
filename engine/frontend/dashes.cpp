#include "engine/frontend/dashes.h"

#include "engine/frontend/tokens.h"

#include <algorithm>
#include <array>

namespace warplens {
namespace {

/// No minus sign can stand before this.
bool endsOperand(std::string_view after) {
    const std::string_view next = trimmed(after);
    const auto opensWith = [&](std::string_view mark) { return next.starts_with(mark); };
    // With no space, these would complete -> and -=.
    return std::ranges::any_of(std::array{";", ")", "]", ",", "<", "!="}, opensWith) ||
           (after.starts_with(' ') && std::ranges::any_of(std::array{">", "=="}, opensWith));
}

/// The tokens end with the condition of an if or a loop.
bool endsHead(const std::vector<Token>& tokens) {
    size_t place = tokens.size();
    int depth = 0;
    do {
        const std::string_view mark = textAt(tokens, --place);
        depth += static_cast<int>(mark == ")") - static_cast<int>(mark == "(");
    } while (depth > 0 && place > 0);
    const std::string_view word = textAt(tokens, place - 1);
    return tokens.back().text == ")" && (word == "if" || word == "for" || word == "while");
}

/// A negated variable would be pointless here. `after` starts with the variable.
bool wantsEffect(std::string_view before, std::string_view after) {
    const std::vector<Token> tokens = codeTokens(before);
    if (tokens.empty()) {
        return false;
    }
    const std::string_view last = tokens.back().text;
    if (last == "{" || last == "}") {
        const size_t end = after.find_first_of(";,}");
        return end != std::string_view::npos && after[end] == ';';
    }
    if (last == "[") {
        // A negative index is rarer than a pop, unless the page has left other decrements alone.
        const auto* end = std::ranges::find_if_not(after, isWordCharacter);
        return end != after.end() && *end == ']' && after.find("--") == std::string_view::npos;
    }
    return last == ";" || last == "else" || endsHead(tokens) ||
           (last == "(" && textAt(tokens, tokens.size() - 2) == "while");
}

}  // namespace

bool standsForDecrement(std::string_view before, std::string_view rest, size_t length) {
    const std::string_view after = rest.substr(length);
    if (before.ends_with('-') || after.empty()) {
        return false;
    }
    const bool isLong = rest.starts_with("\u2013") || rest.starts_with("\u2014");
    const bool opensName =
        isWordCharacter(after[0]) && (after[0] < '0' || after[0] > '9') && after[0] > 0;
    return endsOperand(after) || (isLong && opensName && wantsEffect(before, after));
}

}  // namespace warplens
