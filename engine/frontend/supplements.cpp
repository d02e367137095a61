#include "engine/frontend/supplements.h"

#include "engine/frontend/known_names.h"
#include "engine/frontend/tokens.h"

#include <algorithm>
#include <array>

namespace warplens {

namespace {

/// How Clang's errors begin that quote a name which is not declared, or not for this side.
constexpr auto missingNameErrors = std::to_array<std::string_view>({
    "use of undeclared identifier '",
    "unknown type name '",
    "no template named '",
    "no member named '",
    "no type named '",
    "no matching function for call to '",
    "reference to __device__ function '",
    "call to undeclared function '",
    "call to undeclared library function '",
    "implicit instantiation of undefined template 'std::",
});

std::string_view missingName(std::string_view message) {
    for (const std::string_view opening : missingNameErrors) {
        if (message.starts_with(opening)) {
            const std::string_view rest = message.substr(opening.size());
            return rest.substr(0, rest.find_first_of("'<"));
        }
    }
    return {};
}

/// The names on the error's line.
std::vector<std::string_view> wordsAt(const Finding& error, const SourceFile& source,
                                      const std::vector<Token>& tokens) {
    size_t start = 0;
    for (uint32_t line = 1; line < error.line && start < source.text.size(); ++line) {
        start = lineEnd(source.text, start);
        start += source.text.compare(start, 2, "\r\n") == 0 ? 2 : 1;
    }
    std::vector<std::string_view> words;
    const size_t end = lineEnd(source.text, start);
    for (auto token = std::ranges::lower_bound(tokens, start, {}, &Token::offset);
         error.file == source.path && token != tokens.end() && token->offset < end; ++token) {
        words.push_back(token->text);
    }
    return words;
}

/// Whether the source declares the name itself, if too late or out of reach. Then the error is
/// the user's to hear.
bool declares(const std::vector<Token>& tokens, std::string_view name, bool isType) {
    for (size_t i = 1; i < tokens.size(); ++i) {
        const Token& before = tokens[i - 1];
        if (tokens[i].text != name || before.kind != TokenKind::Word ||
            before.inDirective != tokens[i].inDirective) {
            continue;
        }
        const std::string_view word = before.text;
        const std::string_view next = textAt(tokens, i + 1);
        if (word == "define" || word == "struct" || word == "class" || word == "using") {
            return true;
        }
        const bool opensStatement = word == "return" || word == "else" || word == "do";
        if (!opensStatement && !before.inDirective &&
            (next == ";" || next == "=" || next == "[" || (next == "(" && !isType))) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool Supplements::answer(const std::vector<Finding>& errors, const SourceFile& source) {
    const std::vector<Token> tokens = codeTokens(source.text);
    const size_t known = added.size();
    const std::string earlierIncludes = includeLines;
    const auto supply = [&](const KnownName& name, const Finding& error) {
        const bool included = !name.header.empty() && add(includeLines, "#include " + name.header);
        const bool defined = !name.definition.empty() && add(definitionLines, name.definition);
        if (included || defined) {
            told.push_back({error.file, error.line, name.description});
        }
    };
    for (const Finding& error : errors) {
        const std::string name(missingName(error.message));
        const bool isQualified = error.message.find("in namespace 'std'") != std::string::npos ||
                                 error.message.find("template 'std::") != std::string::npos;
        if (name.empty()) {
            // `unsigned __int64 x` reads as a variable of that name, with a semicolon missing.
            for (const std::string_view word : wordsAt(error, source, tokens)) {
                if (const auto type = word.starts_with("__int") ? knownName(word) : std::nullopt) {
                    supply(*type, error);
                }
            }
        } else if (error.message.starts_with("no member named") && !isQualified) {
            const auto property = knownProperty(name);
            if (property && error.message.find("cudaDeviceProp'") != std::string::npos) {
                supply(*property, error);
            }
        } else if (const auto found = knownName(name)) {
            const bool isType = found->definition.starts_with("typedef");
            const bool isOverloaded = error.message.starts_with("no matching");
            if (!isQualified && declares(tokens, name, isType)) {
                continue;
            }
            // A wrong argument to a function that is there calls for no header.
            if (isOverloaded && !found->header.empty() &&
                error.explanation.find("call to __device__ function from __host__") ==
                    std::string::npos) {
                continue;
            }
            const bool lacksOnlyStd = found->inStd && !isQualified &&
                                      (source.text.find(found->header) != std::string::npos ||
                                       earlierIncludes.find(found->header) != std::string::npos);
            supply(lacksOnlyStd ? KnownName{"", "using std::" + name + ";",
                                            name + " is read as std::" + name}
                                : *found,
                   error);
        }
    }
    return added.size() > known;
}

bool Supplements::add(std::string& lines, const std::string& line) {
    const bool isNew = added.insert(line).second;
    if (isNew) {
        lines += line + '\n';
    }
    return isNew;
}

}  // namespace warplens
