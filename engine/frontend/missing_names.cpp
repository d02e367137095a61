#include "engine/frontend/missing_names.h"

#include "engine/frontend/supplements.h"
#include "engine/frontend/tile_guess.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>
#include <set>

namespace warplens {
namespace {

constexpr const char* wholeFields = ".*(width|height|depth|rows|cols|stride|pitch|size|count|len|"
                                    "length|idx|index|id|ptrs?|offsets?|key|nnz)|n(um.*)?";

/// What suits a name, in a kernel that works along a line and in one that works in a plane.
struct Suggestion {
    const char* pattern;
    const char* line;
    const char* plane;
    /// In a kernel with shared memory, which may count on whole tiles.
    const char* tiled = nullptr;
};

constexpr auto suggestions = std::to_array<Suggestion>({
    {"(m_)?pi.*", "3.14159265f", "3.14159265f"},
    {".*(eps|soften|tolerance|alpha|beta|gamma|sigma|gravity|thresh).*|g|d[txyz]|c[0-9]", "0.125f",
     "0.125f"},
    {".*mask", "0xffffffff", "0xffffffff"},
    {"log.*banks", "5", "5"},
    {".*warp_?size|warp|.*banks", "32", "32"},
    {".*(radius|halo|blur|order).*|rad|r", "2", "2"},
    {"max.*(mask|filter|kernel).*", "9", "9"},
    {".*(mask|filter|kernel|window|stencil)_?(width|size|dim|len|length)", "5", "5"},
    {".*channels?", "3", "3"},
    {".*(coars|factor|per_?thread|unroll|block_?rows|iter|steps|warps).*|.?pt", "2", "2"},
    {"t[mn]|bk", "4", "4"},
    {"b[mn]", "16", "16"},
    {".*(tile|block|thread|section|shared|shmem|smem|chunk).*|tpb|[bt]s", "16", "8"},
    {".*(bins|buckets)", "7", "7"},
    {"m|.*(rows|height)|h|ny", "7", "10", "16"},
    {"k|.*depth|d|nz", "5", "14", "48"},
    {".*", "20", "13", "32"},
});

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace

std::string guessConstant(const NamedConstant& constant, std::string_view text) {
    if (constant.kind == ConstantKind::Flag) {
        return "false";
    }
    if (constant.kind == ConstantKind::Type) {
        const char* wider =
            isNamed(constant.name, ".*(int|idx|index|size|count|key|offset|ull|u32).*|i") ? "int"
                                                                                          : "float";
        return isNamed(constant.name, ".*(char|byte|pixel|u8).*") ? "unsigned char" : wider;
    }
    const Suggestion& found = *std::ranges::find_if(suggestions, [&](const Suggestion& suggestion) {
        return isNamed(constant.name, suggestion.pattern);
    });
    const std::string_view value = has(text, "Idx.y") ? found.plane : found.line;
    const bool needsWarps = has(text, "__shfl") || has(text, "+ 32]") || has(text, "+32]");
    if (found.tiled != nullptr && has(text, "__shared__")) {
        return needsWarps ? "128" : found.tiled;
    }
    return value == "16" && needsWarps && !isNamed(constant.name, "b[mn]") ? "64"
                                                                           : std::string(value);
}

MissingNames::MissingNames(const Request& asked, const SourceFile& repaired, bool isLone)
    : request(asked), source(repaired), tokens(codeTokens(repaired.text)), mayGuess(isLone) {}

bool MissingNames::isMisspelt(std::string_view name, const std::vector<Finding>& all) const {
    const auto isNear = [&](std::string_view word) {
        const llvm::StringRef own(name);
        const bool isClose = own.equals_insensitive(word) ||
                             (name.size() > 2 && std::ranges::is_permutation(name, word)) ||
                             (name.size() > 4 && own.edit_distance(word) == 1 &&
                              own.drop_back() != llvm::StringRef(word).drop_back());
        // The TILE of `tile[TILE]` cannot have been meant for the array.
        const auto isIndexed = [&](const Token& token, const Token& next) {
            return token.text == word && next.text == "[";
        };
        return word != name && isClose &&
               std::ranges::adjacent_find(tokens, isIndexed) == tokens.end() &&
               std::ranges::count(constants, word, &NamedConstant::name) == 0 &&
               std::ranges::none_of(
                   all, [&](const Finding& error) { return missingName(error.message) == word; });
    };
    constexpr std::array types{"int",  "float", "double", "char",  "unsigned", "const",
                               "void", "bool",  "size_t", "short", "long"};
    const auto uses = std::ranges::count(tokens, name, &Token::text);
    return std::ranges::any_of(types, isNear) ||
           std::ranges::any_of(tokens, [&](const Token& token) {
               return isNear(token.text) &&
                      (name.size() > 1 ||
                       (uses == 1 && textAt(tokens, &token - tokens.data() - 1) == "int"));
           });
}

/// From the fields that variables of the type are asked for; empty where there are none.
std::string MissingNames::structFor(std::string_view type) const {
    std::set<std::string_view> variables;
    std::set<std::string_view> fields;
    std::string members;
    for (size_t i = 0; i < tokens.size(); ++i) {
        size_t next = i + 1;
        if (tokens[i].text == type) {
            while (isNamed(textAt(tokens, next), "[*&]|const|__restrict__")) {
                ++next;
            }
            variables.insert(textAt(tokens, next));
        }
        if (!variables.contains(tokens[i].text)) {
            continue;
        }
        for (int depth = 0; next < tokens.size() && (depth > 0 || tokens[next].text == "[");
             ++next) {
            depth += static_cast<int>(tokens[next].text == "[") -
                     static_cast<int>(tokens[next].text == "]");
        }
        const bool isArrow = textAt(tokens, next) == "-" && textAt(tokens, next + 1) == ">";
        next += isArrow ? 1 : 0;
        if (const std::string_view field = textAt(tokens, next + 1);
            (isArrow || textAt(tokens, next) == ".") && fields.insert(field).second) {
            members += fmt::format("{}{} {}; ", isNamed(field, wholeFields) ? "int" : "float",
                                   textAt(tokens, next + 2) == "[" ? "*" : "", field);
        }
    }
    return members.empty() ? "" : "struct { " + members + "}";
}

std::optional<NamedConstant> MissingNames::missedBy(const Finding& error,
                                                    const std::vector<Finding>& all) const {
    const std::string name(missingName(error.message));
    const bool isType = std::ranges::any_of(all, [&](const Finding& other) {
        return other.message == "unknown type name '" + name + "'";
    });
    if (name.empty() || error.file != source.path || name.starts_with("_") ||
        (!isType && !error.message.starts_with("use of undeclared"))) {
        return std::nullopt;
    }
    bool sizesShared = false;
    for (size_t i = 0; i < tokens.size() && !isType; ++i) {
        if (tokens[i].text != name) {
            continue;
        }
        const std::string_view next = textAt(tokens, i + 1);
        if (next == "(" || next == "[" || next == "." ||
            (next == "=" && textAt(tokens, i + 2) != "=") ||
            isNamed(textAt(tokens, i - 1), "int|unsigned|long|size_t|float|double")) {
            return std::nullopt;
        }
        const size_t start = lineStart(source.text, tokens[i].offset);
        sizesShared |= has(std::string_view(source.text).substr(start, tokens[i].offset - start),
                           "__shared__");
    }
    const bool isCapital =
        std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }) ||
        (name.size() > 2 && name[0] == 'k' && name[1] >= 'A' && name[1] <= 'Z');
    const bool looksConstant =
        isCapital || sizesShared ||
        isNamed(name, "(block|tile|mask|filter)_?(size|width)|threads_?per_?block|c[0-9]");
    if ((!isType && !looksConstant) || declares(tokens, name, isType) || isMisspelt(name, all)) {
        return std::nullopt;
    }
    NamedConstant constant{
        {}, name, ConstantOrigin::Missing, isType ? ConstantKind::Type : ConstantKind::Number};
    constant.line = error.line;
    const auto choice = std::ranges::find(request.constants, name, &ScalarChoice::name);
    constant.isGuess = choice == request.constants.end();
    const std::string fields = isType ? structFor(name) : "";
    constant.value = fields.empty() ? guessConstant(constant, source.text) : fields;
    constant.value = constant.isGuess ? constant.value : choice->value;
    return constant;
}

bool MissingNames::answer(const std::vector<Finding>& errors) {
    const size_t before = constants.size();
    for (const Finding& error : errors) {
        std::optional<NamedConstant> constant = missedBy(error, errors);
        if (constant && (mayGuess || !constant->isGuess) &&
            std::ranges::count(constants, constant->name, &NamedConstant::name) == 0) {
            constants.push_back(std::move(*constant));
        }
    }
    fitTiles(constants, source.text, request);
    return constants.size() != before;
}

bool MissingNames::caused(const std::vector<Finding>& errors) const {
    return std::ranges::any_of(constants, [&](const NamedConstant& constant) {
        return constant.isGuess && std::ranges::any_of(errors, [&](const Finding& error) {
                   return error.line == 0 || has(error.message, "'" + constant.name + "'");
               });
    });
}

void MissingNames::ask(std::vector<Finding>& errors) const {
    std::set<std::string> asked;
    for (Finding& error : errors) {
        if (const std::optional<NamedConstant> constant = missedBy(error, errors);
            constant && asked.insert(constant->name).second) {
            error.explanation =
                fmt::format("Its definition was left behind. Add it, or give it with -D {}=VALUE.",
                            constant->name);
            error.offers.push_back({{},
                                    "Give " + constant->name + " a value",
                                    {},
                                    0,
                                    "constant." + constant->name,
                                    constant->value});
        }
    }
}

std::string MissingNames::definitions() const {
    std::string text;
    for (const NamedConstant& constant : constants) {
        text += constant.kind == ConstantKind::Type
                    ? fmt::format("typedef {} {};\n", constant.value, constant.name)
                    : fmt::format("constexpr auto {} = {};\n", constant.name, constant.value);
    }
    return text;
}

std::vector<Finding> MissingNames::notes() const {
    std::vector<Finding> all;
    for (const NamedConstant& constant : constants) {
        if (constant.isGuess) {
            Finding& note = all.emplace_back(
                Finding{{}, "missing-name", Severity::Note, source.path, constant.line, 1});
            note.message = fmt::format("{} is not defined, and is guessed to be {}", constant.name,
                                       constant.value);
            note.explanation = fmt::format("Another compiler would stop here. Add its definition, "
                                           "or give it with -D {}=VALUE.",
                                           constant.name);
            note.offers.push_back(
                {{}, "Change " + constant.name, {}, 0, "constant." + constant.name});
        }
    }
    return all;
}

}  // namespace warplens
