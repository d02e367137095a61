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

/// The names on the error's line.
std::vector<std::string_view> wordsAt(const Finding& error, const SourceFile& source,
                                      const std::vector<Token>& tokens) {
    const size_t start = startOfLine(source.text, error.line);
    std::vector<std::string_view> words;
    const size_t end = lineEnd(source.text, start);
    for (auto token = std::ranges::lower_bound(tokens, start, {}, &Token::offset);
         error.file == source.path && token != tokens.end() && token->offset < end; ++token) {
        words.push_back(token->text);
    }
    return words;
}

struct Context {
    const SourceFile& source;
    std::vector<Token> tokens;
    /// Those that the failed attempt had been given.
    std::string includes;
};

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::optional<KnownName> supplementForName(const std::string& name, const Finding& error,
                                           const Context& context) {
    const bool isQualified =
        contains(error.message, "in namespace 'std'") || contains(error.message, "template 'std::");
    if (error.message.starts_with("no member named") && !isQualified) {
        return contains(error.message, "cudaDeviceProp'") ? knownProperty(name) : std::nullopt;
    }
    std::optional<KnownName> found = knownName(name);
    if (!found || isQualified) {
        return found;
    }
    if (declares(context.tokens, name, found->definition.starts_with("typedef"))) {
        return std::nullopt;
    }
    // A wrong argument calls for no header, but printf without one is the device's alone.
    if (error.message.starts_with("no matching") && !found->header.empty() &&
        !contains(error.explanation, "call to __device__ function from __host__")) {
        return std::nullopt;
    }
    if (found->inStd && (contains(context.source.text, found->header) ||
                         contains(context.includes, found->header))) {
        return KnownName{found->header, "using std::" + name + ";",
                         name + " is read as std::" + name};
    }
    return found;
}

std::optional<KnownName> supplementFor(const Finding& error, const Context& context) {
    if (const std::string_view name = missingName(error.message); !name.empty()) {
        return supplementForName(std::string(name), error, context);
    }
    if (error.message == "redefinition of 'atomicAdd'" && error.relatedLines.empty()) {
        return KnownName{"", "#include <warplens/own_atomic_add.h>",
                         "The source's own atomicAdd is used, though CUDA has one by now"};
    }
    // `unsigned __int64 x` reads as a variable of that name, with a semicolon missing.
    for (const std::string_view word : wordsAt(error, context.source, context.tokens)) {
        if (word.starts_with("__int") && knownName(std::string(word))) {
            return knownName(std::string(word));
        }
    }
    return std::nullopt;
}

}  // namespace

std::string_view missingName(std::string_view message) {
    for (const std::string_view opening : missingNameErrors) {
        if (message.starts_with(opening)) {
            const std::string_view rest = message.substr(opening.size());
            return rest.substr(0, rest.find_first_of("'<"));
        }
    }
    return {};
}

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

bool Supplements::answer(const std::vector<Finding>& errors, const SourceFile& source) {
    const Context context{source, codeTokens(source.text), includeLines};
    bool isNew = false;
    for (const Finding& error : errors) {
        const std::optional<KnownName> name = supplementFor(error, context);
        if (!name) {
            continue;
        }
        answered.push_back(error);
        const bool included =
            !name->header.empty() && add(includeLines, "#include " + name->header);
        const bool defined = !name->definition.empty() && add(definitionLines, name->definition);
        if (included || defined) {
            told.push_back({error.file, error.line, name->description});
            isNew = true;
        }
    }
    return isNew;
}

void Supplements::restoreMisread(std::vector<Finding>& errors) const {
    for (Finding& error : errors) {
        const auto original = std::ranges::find_if(answered, [&](const Finding& earlier) {
            const std::string name(missingName(earlier.message));
            return earlier.file == error.file && earlier.line == error.line &&
                   earlier.message.starts_with("use of undeclared") &&
                   (earlier.column == error.column || contains(error.message, name + "'")) &&
                   !error.message.starts_with("no matching");
        });
        if (original != answered.end()) {
            error = *original;
        }
    }
}

bool Supplements::add(std::string& lines, const std::string& line) {
    const bool isNew = added.insert(line).second;
    if (isNew) {
        lines += line + '\n';
    }
    return isNew;
}

}  // namespace warplens
