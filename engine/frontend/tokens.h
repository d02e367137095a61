// A rough reading of source text that need not compile: words, literals, comments and marks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// A Word is a name or a number. A Mark is any other single character, so `<<` is two.
enum class TokenKind : uint8_t { Word, Literal, Comment, Mark };

/// Views the text it was read from.
struct Token {
    TokenKind kind;
    std::string_view text;
    size_t offset;
    /// Part of a preprocessor line.
    bool inDirective;
    /// The `#` that opens such a line.
    bool opensDirective;

    [[nodiscard]] size_t end() const { return offset + text.size(); }
};

/// A preprocessor line, from its `#` to the end of its last token.
struct Directive {
    /// "include", "define", ...
    std::string_view name;
    /// What follows the name, without a closing comment.
    std::string_view operand;
    size_t offset;
    size_t end;
};

std::vector<Token> tokenize(std::string_view text);

/// The tokens without the comments.
std::vector<Token> codeTokens(std::string_view text);

std::vector<Directive> directivesOf(std::string_view text);

/// The token's text, or nothing where `index` is beyond either end.
std::string_view textAt(const std::vector<Token>& tokens, size_t index);

/// Where the comment that begins at `offset` ends; `offset` itself where none begins.
size_t commentEnd(std::string_view text, size_t offset);

/// Likewise for a string or character literal that is closed.
size_t literalEnd(std::string_view text, size_t offset);

/// Whether the regular expression matches the whole name, or a field's own name, in any case.
/// The pattern has to be a literal.
bool isNamed(std::string_view name, const char* pattern);

bool isWordCharacter(char c);
std::string_view trimmed(std::string_view text);

/// The bounds of the line that holds `offset`, without its line break.
size_t lineStart(std::string_view text, size_t offset);
size_t lineEnd(std::string_view text, size_t offset);

/// Counts from 1, and takes LF, CR LF and CR for line breaks, as Clang does.
uint32_t lineOf(std::string_view text, size_t offset);

/// The offset at which a line starts, or the end of the text.
size_t startOfLine(std::string_view text, uint32_t line);

/// Overwrites a stretch with spaces, but for its line breaks.
void blank(std::string& text, size_t offset, size_t end);

}  // namespace warplens
