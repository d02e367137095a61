#include "engine/frontend/diagnosis.h"

#include "engine/frontend/tokens.h"
#include "engine/frontend/wrap_offer.h"

#include <algorithm>
#include <array>

namespace warplens {

namespace {

constexpr const char* copyAgain =
    " Copy the code again from the page's raw or plain-text view, or put them back by hand.";

struct Hint {
    /// Part of Clang's message or of its notes.
    std::string_view evidence;
    std::string_view text;
};

constexpr auto hints = std::to_array<Hint>({
    {"call to __host__ function from __",
     "Device code can call only functions that are marked __device__. Mark the function __host__ "
     "__device__ if both sides need it."},
    {"call to __device__ function from __host__",
     "Only kernels and other device code can call a __device__ function. Mark it __host__ "
     "__device__ if both sides need it."},
    {"reference to __host__ variable 'cout'", "Device code has no std::cout. Use printf."},
    {"reference to __host__ variable",
     "The GPU cannot see the host's variables. Pass the value to the kernel as an argument, or "
     "mark the variable __device__ or __constant__."},
    {"builtin functions must be directly called", "A call needs its parentheses: __syncthreads();"},
    {"not configured",
     "A kernel is launched with its sizes: kernel<<<blocks, threads>>>(arguments)."},
    {"initialization is not supported for __shared__",
     "A __shared__ variable can have no initial value, nor a type whose constructor sets one. Let "
     "one thread assign it, then call __syncthreads()."},
    {"variable-sized object may not", "Standard C++ wants an array's size to be a constant. Make "
                                      "the size const, or set the elements with a loop."},
    {"kernel launch from __device__ or __global__",
     "warplens does not support launches from device code (dynamic parallelism)."},
    {"no template named 'texture'",
     "CUDA 12 removed texture references. Read the data through a plain pointer instead."},
    {"' file not found", "Put the header beside the source, name its folder with -I, or paste its "
                         "contents in place of this line."},
});

template <size_t Count>
bool isOneOf(std::string_view word, const std::array<std::string_view, Count>& words) {
    return std::ranges::find(words, word) != words.end();
}

class Diagnosis {
public:
    Diagnosis(const SourceFile& file, const std::vector<Finding>& found)
        : source(file), errors(found), tokens(codeTokens(file.text)) {}

    [[nodiscard]] std::optional<Finding> lostUnderscores() const {
        static constexpr auto qualifiers = std::to_array<std::string_view>(
            {"global", "device", "host", "shared", "constant", "managed", "syncthreads"});
        for (size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view word = tokens[i].text;
            const size_t first = std::min(word.find_first_not_of('_'), word.size());
            const std::string bare(word.substr(first, word.find_last_not_of('_') + 1 - first));
            const bool isCall = bare == "syncthreads";
            const std::string right = "__" + bare + (isCall ? "" : "__");
            if (!isOneOf(bare, qualifiers) || word == right || i + 1 == tokens.size()) {
                continue;
            }
            const bool isBold = textAt(tokens, i - 1) == "*" && textAt(tokens, i - 2) == "*" &&
                                textAt(tokens, i + 1) == "*" && textAt(tokens, i + 2) == "*";
            const bool fits =
                isCall ? tokens[i + 1].text == "(" : tokens[i + 1].kind == TokenKind::Word;
            if ((isBold || fits) && failsAt(tokens[i])) {
                return at(tokens[i], "'" + std::string(word) + "' should be " + right,
                          "CUDA's keywords have two underscores in a row. Forums and chat programs "
                          "take those for bold or italic type and drop them." +
                              std::string(copyAgain));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Finding> lostStars() const {
        for (size_t i = 0; i < tokens.size(); ++i) {
            const std::string_view word = tokens[i].text;
            const auto isRunTogether = [&](std::string_view name) {
                return word.size() > name.size() && word.ends_with(name) && isQuoted(word);
            };
            // N*sizeof(float), blockIdx.x*blockDim.x and (void**)&p
            const bool inProduct = (isRunTogether("sizeof") && textAt(tokens, i + 1) == "(") ||
                                   ((isRunTogether("blockDim") || isRunTogether("blockIdx") ||
                                     isRunTogether("gridDim") || isRunTogether("threadIdx")) &&
                                    textAt(tokens, i + 1) == ".");
            const bool hasOneStar = textAt(tokens, i + 1) == "*" && textAt(tokens, i - 2) == "(" &&
                                    textAt(tokens, i - 3).starts_with("cudaMalloc");
            const size_t close = i + (hasOneStar ? 2 : 1);
            const bool inCast = word == "void" && textAt(tokens, i - 1) == "(" &&
                                textAt(tokens, close) == ")" && textAt(tokens, close + 1) == "&";
            if ((inProduct || inCast) && failsAt(tokens[i])) {
                return at(tokens[i],
                          inCast ? "The stars are missing from '(void**)'"
                                 : "A * is missing inside '" + std::string(word) + "'",
                          "Forums and chat programs take the stars of pointers and products for "
                          "italic type (Markdown) and drop them, so others are probably gone too." +
                              std::string(copyAgain));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Finding> lostAngleBrackets() const {
        for (size_t i = 0; i < tokens.size(); ++i) {
            const Token& token = tokens[i];
            const bool inInclude = token.opensDirective && textAt(tokens, i + 1) == "include" &&
                                   (i + 2 == tokens.size() || !tokens[i + 2].inDirective ||
                                    tokens[i + 2].opensDirective);
            const bool inLaunch = source.text.compare(token.offset, 4, "<<>>") == 0;
            if ((inInclude || inLaunch) && failsAt(token)) {
                return at(token,
                          inInclude ? "This #include names no header"
                                    : "The grid and block sizes are missing from this launch",
                          "Web pages take words between < and > for HTML tags and drop them." +
                              std::string(copyAgain));
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Finding> lostHashes() const {
        for (size_t i = 0; i + 1 < tokens.size(); ++i) {
            const Token& token = tokens[i];
            const Token& next = tokens[i + 1];
            const bool fits = (token.text == "include" &&
                               (next.text == "<" || next.kind == TokenKind::Literal)) ||
                              (token.text == "define" && next.kind == TokenKind::Word);
            if (fits && !token.inDirective && failsAt(token)) {
                return at(token, "The # is missing before '" + std::string(token.text) + "'",
                          "Forums and chat programs take the # at the start of lines for headings "
                          "(Markdown) and drop them." +
                              std::string(copyAgain));
            }
        }
        return std::nullopt;
    }

    /// Statements outside any function, in a file with no main.
    [[nodiscard]] std::optional<Finding> fragment() const {
        static constexpr auto keywords =
            std::to_array<std::string_view>({"for", "if", "while", "do", "switch", "return"});
        if (std::ranges::count(tokens, "main", &Token::text) > 0) {
            return std::nullopt;
        }
        int depth = 0;
        std::string_view previous = ";";
        std::optional<Finding> found;
        for (size_t i = 0; i < tokens.size() && depth >= 0; ++i) {
            const Token& token = tokens[i];
            if (token.inDirective) {
                continue;
            }
            const std::string_view next = textAt(tokens, i + 1);
            const bool opensStatement = isOneOf(token.text, keywords) || next == "(" ||
                                        next == "[" || next == "=" ||
                                        (next == "<" && textAt(tokens, i + 2) == "<");
            if (!found && depth == 0 && (previous == ";" || previous == "}") &&
                token.kind == TokenKind::Word && opensStatement && failsAt(token)) {
                found = at(token, "This is a fragment: its statements stand outside any function",
                           fragmentAdvice(token.offset));
                if (source.text.find("__global__", token.offset) == std::string::npos) {
                    found->offers = {
                        wrapOffer(source.text, token.offset, isDeviceCode(token.offset))};
                }
            }
            depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
            previous = token.text;
        }
        // A brace too many is a slip in a whole function, which Clang's errors point at.
        return depth == 0 ? found : std::nullopt;
    }

private:
    [[nodiscard]] bool isDeviceCode(size_t offset) const {
        return source.text.find("threadIdx") != std::string::npos &&
               source.text.find("__global__") == std::string::npos &&
               source.text.find("<<<", offset) == std::string::npos;
    }

    [[nodiscard]] std::string fragmentAdvice(size_t offset) const {
        return isDeviceCode(offset)
                   ? "They look like the inside of a kernel. Wrap them in\n\n"
                     "__global__ void kernel(float* data, int n) { ... }\n\n"
                     "with the arrays and sizes they use as its parameters."
                   : "To run them, wrap them in\n\nint main() { ... }\n\n"
                     "and declare the variables they use. Kernels stay outside, above main.";
    }

    [[nodiscard]] bool failsAt(const Token& token) const {
        const uint32_t line = lineOf(source.text, token.offset);
        return std::ranges::any_of(errors, [&](const Finding& error) {
            return error.file == source.path && error.line == line;
        });
    }

    [[nodiscard]] bool isQuoted(std::string_view word) const {
        // Clang quotes the suffix of `4sizeof`.
        const std::string quoted =
            "'" + std::string(word.substr(word.find_first_not_of("0123456789"))) + "'";
        return std::ranges::any_of(errors, [&](const Finding& error) {
            return error.message.find(quoted) != std::string::npos;
        });
    }

    [[nodiscard]] Finding at(const Token& token, std::string message,
                             std::string explanation) const {
        return compileError(source.path, lineOf(source.text, token.offset),
                            token.offset - lineStart(source.text, token.offset) + 1,
                            std::move(message), std::move(explanation));
    }

    const SourceFile& source;
    const std::vector<Finding>& errors;
    std::vector<Token> tokens;
};

}  // namespace

Finding compileError(const std::string& file, uint32_t line, uint32_t column, std::string message,
                     std::string explanation) {
    Finding error;
    error.kind = "compile-error";
    error.severity = Severity::Error;
    error.file = file;
    error.line = line;
    error.column = column;
    error.message = std::move(message);
    error.explanation = std::move(explanation);
    return error;
}

std::optional<Finding> diagnoseEncoding(const SourceFile& source) {
    const std::string_view text = source.text;
    const size_t zeros = std::ranges::count(text, '\0');
    const bool alternates = text.size() >= 4 && ((text[0] != 0 && text[1] == 0 && text[3] == 0) ||
                                                 (text[0] == 0 && text[1] != 0 && text[2] == 0));
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        (alternates && zeros * 3 > text.size())) {
        return compileError(
            source.path, 1, 1, "The file is saved as UTF-16, which compilers cannot read",
            "Windows calls this encoding \"Unicode\". Save the file again as UTF-8.");
    }
    if (const size_t separator = text.find("\u2028");
        separator != std::string_view::npos &&
        text.substr(0, separator).find('#') != std::string_view::npos &&
        lineEnd(text, separator) + 2 >= text.size()) {
        return compileError(source.path, lineOf(text, separator), 1,
                            "The lines end in Unicode line separators (U+2028), which compilers do "
                            "not take for line breaks",
                            "Some word processors and chat programs write them. Copy the code "
                            "again from a plain-text view, or replace them with line breaks.");
    }
    if (zeros * 50 > text.size() && zeros > 4) {
        return compileError(source.path, 1, 1, "This is a binary file, not source text",
                            "Give the .cu file itself, saved as plain text.");
    }
    return std::nullopt;
}

std::optional<Finding> diagnoseErrors(const SourceFile& source,
                                      const std::vector<Finding>& errors) {
    const Diagnosis diagnosis(source, errors);
    for (const auto cause :
         {&Diagnosis::lostUnderscores, &Diagnosis::lostStars, &Diagnosis::lostAngleBrackets,
          &Diagnosis::lostHashes, &Diagnosis::fragment}) {
        if (std::optional<Finding> finding = (diagnosis.*cause)()) {
            return finding;
        }
    }
    return std::nullopt;
}

void addHint(Finding& error) {
    const std::string said = error.message + error.explanation;
    for (const Hint& hint : hints) {
        if (said.find(hint.evidence) != std::string::npos) {
            error.explanation.insert(0, std::string(hint.text) +
                                            (error.explanation.empty() ? "" : "\n\n"));
            return;
        }
    }
}

Finding diagnoseNothingToRun(const SourceFile& source) {
    const bool isEmpty = codeTokens(source.text).empty();
    return compileError(source.path, 1, 1,
                        isEmpty ? "The source is empty" : "The source has no kernel and no main",
                        "Write or paste a kernel, which is a function marked __global__, or a "
                        "whole program with a main function.");
}

}  // namespace warplens
