#include "engine/fixes/names.h"

#include <algorithm>

namespace warplens::fixes {
namespace {

constexpr size_t mostExpanded = 32;

/// Up to the comma, the semicolon or the bracket that ends it.
Range valueFrom(const Code& code, size_t first) {
    size_t end = first;
    while (end < code.tokens.size() && code[end] != ";" && code[end] != "," &&
           code.partner(end) >= end) {
        end = code.partner(end) + 1;
    }
    return {first, end};
}

bool isVisible(const Code& code, size_t declared, size_t used) {
    const Statement* own = code.statementAt(declared);
    return own == nullptr || (own->parent != nullptr && own->parent->tokens.holds(used));
}

/// The words of the type that opens the declaration in which `name` stands.
std::string typeBefore(const Code& code, size_t name) {
    const Statement* statement = code.statementAt(name);
    size_t first = statement != nullptr ? statement->tokens.first : name;
    while (statement == nullptr && (code[first - 1] == "*" || code.isName(first - 1))) {
        --first;
    }
    std::string type;
    size_t next = first;
    for (; next < name && code.isName(next) && code[next + 1] != "["; ++next) {
        if (code[next] != "const" && code[next] != "static") {
            type += (type.empty() ? "" : " ") + std::string(code[next]);
        }
    }
    return next == name || code[next] == "*" || code[next + 1] == "[" ? type : std::string();
}

}  // namespace

std::optional<Definition> definitionOf(const Code& code, size_t name) {
    for (size_t token = code.isName(name) ? name : 0; token-- > 0;) {
        if (code[token] != code[name] || !code.isName(token) || !isVisible(code, token, name)) {
            continue;
        }
        if (code[token + 1] == "=" && !valueFrom(code, token + 2).holds(name)) {
            return Definition{token, valueFrom(code, token + 2)};
        }
        const Statement* statement = code.statementAt(token);
        if ((code[token + 1] == "(" || code[token + 1] == "{") && statement != nullptr &&
            code.has({statement->tokens.first, token}, "dim3")) {
            return Definition{token, code.inside(token + 1)};
        }
    }
    return std::nullopt;
}

std::vector<Range> expansionOf(const Code& code, Range expression) {
    std::vector<Range> all{expression};
    for (size_t next = 0; next < std::min(all.size(), mostExpanded); ++next) {
        for (size_t token = all[next].first; token < all[next].end; ++token) {
            const std::optional<Definition> definition = definitionOf(code, token);
            if (definition && std::ranges::count(all, definition->value) == 0) {
                all.push_back(definition->value);
            }
        }
    }
    return all;
}

std::vector<size_t> findAlong(const Code& code, Range range, std::string_view word, size_t axis) {
    std::vector<size_t> found = code.find(range, word);
    std::erase_if(found, [&](size_t token) {
        return code[token + 2] != std::string_view("xyz").substr(axis, 1);
    });
    return found;
}

bool dependsOn(const Code& code, Range expression, std::string_view word,
               std::optional<size_t> axis) {
    return std::ranges::any_of(expansionOf(code, expression), [&](Range part) {
        return axis ? !findAlong(code, part, word, *axis).empty() : code.has(part, word);
    });
}

std::vector<std::string> namesFor(const Code& code, int64_t value,
                                  const std::vector<NamedNumber>& numbers) {
    const std::string digits = std::to_string(value);
    std::vector<std::string> names;
    for (const NamedNumber& number : numbers) {
        if (number.value == value) {
            names.push_back(number.name);
        }
    }
    for (const Directive& directive : directivesOf(code.repaired)) {
        const std::vector<Token> words = codeTokens(directive.operand);
        if (directive.name == "define" && words.size() == 2 && words[1].text == digits) {
            names.emplace_back(words[0].text);
        }
    }
    for (const size_t token : code.find({0, code.tokens.size()}, digits)) {
        if (code[token - 1] == "=" && valueFrom(code, token).size() == 1 &&
            code.statementAt(token) == nullptr) {
            names.emplace_back(code[token - 2]);
        }
    }
    return names.empty() ? std::vector{digits} : names;
}

size_t variableIn(const Code& code, Range argument) {
    for (size_t token = argument.first; token < argument.end; ++token) {
        if (code[token] == "(" && code[code.partner(token) - 1] == "*") {
            token = code.partner(token);
        } else if (code.isName(token)) {
            return token;
        }
    }
    return argument.end;
}

std::string elementOf(const Code& code, Range argument) {
    const size_t variable = variableIn(code, argument);
    const std::string name(code[variable]);
    if (code[variable + 1] == "." && code[variable + 2] == "data") {
        return name + "[0]";
    }
    for (size_t token = variable + 1 == argument.end ? variable : 0; token-- > 0;) {
        const bool isDeclared =
            (code[token - 1] == "*" && code[token - 2] != "*") || code[token + 1] == "[";
        if (std::string type = code[token] == name && isDeclared ? typeBefore(code, token) : "";
            !type.empty() && type != "auto" && type != "return") {
            return type;
        }
    }
    return "*" + code.factor({variable, argument.end});
}

}  // namespace warplens::fixes
