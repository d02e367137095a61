#include "engine/frontend/tokens.h"

#include <algorithm>
#include <cctype>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>
#include <map>

namespace warplens {

namespace {

constexpr std::string_view spaces = " \t\r\n\f\v";

bool isLineBreak(char c) {
    return c == '\n' || c == '\r';
}

/// Past the line break that a backslash at `offset` escapes; `offset` where it escapes none.
size_t continuationEnd(std::string_view text, size_t offset) {
    if (text[offset] != '\\') {
        return offset;
    }
    const size_t next = text.find_first_not_of(" \t", offset + 1);
    if (next == std::string_view::npos || !isLineBreak(text[next])) {
        return offset;
    }
    return next + (text.substr(next, 2) == "\r\n" ? 2 : 1);
}

/// The word that ends just before `offset`.
std::string_view wordBefore(std::string_view text, size_t offset) {
    size_t start = offset;
    while (start > 0 && isWordCharacter(text[start - 1])) {
        --start;
    }
    return text.substr(start, offset - start);
}

size_t rawStringEnd(std::string_view text, size_t offset) {
    const size_t open = text.find('(', offset);
    if (open == std::string_view::npos) {
        return offset;
    }
    const std::string closer = ")" + std::string(text.substr(offset + 1, open - offset - 1)) + '"';
    const size_t close = text.find(closer, open);
    return close == std::string_view::npos ? offset : close + closer.size();
}

}  // namespace

bool isNamed(std::string_view name, const char* pattern) {
    static std::map<const char*, llvm::Regex> compiled;
    auto [known, isNew] = compiled.try_emplace(pattern);
    if (isNew) {
        known->second = llvm::Regex(std::string("^(") + pattern + ")$", llvm::Regex::IgnoreCase);
    }
    return known->second.match(name.substr(name.rfind('.') + 1));
}

bool isWordCharacter(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) != 0 || c == '_' || c == '$';
}

std::string_view trimmed(std::string_view text) {
    const size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

size_t lineStart(std::string_view text, size_t offset) {
    return offset == 0 ? 0 : text.find_last_of("\r\n", offset - 1) + 1;
}

size_t lineEnd(std::string_view text, size_t offset) {
    return std::min(text.find_first_of("\r\n", offset), text.size());
}

uint32_t lineOf(std::string_view text, size_t offset) {
    uint32_t line = 1;
    for (size_t i = 0; i < std::min(offset, text.size()); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) {
            ++line;
        }
    }
    return line;
}

size_t startOfLine(std::string_view text, uint32_t line) {
    size_t start = 0;
    for (; line > 1 && start < text.size(); --line) {
        start = lineEnd(text, start);
        start += text.substr(start, 2) == "\r\n" ? 2 : 1;
    }
    return std::min(start, text.size());
}

void blank(std::string& text, size_t offset, size_t end) {
    for (size_t i = offset; i < end; ++i) {
        if (!isLineBreak(text[i])) {
            text[i] = ' ';
        }
    }
}

size_t commentEnd(std::string_view text, size_t offset) {
    const std::string_view opener = text.substr(offset, 2);
    if (opener == "/*") {
        const size_t close = text.find("*/", offset + 2);
        return close == std::string_view::npos ? text.size() : close + 2;
    }
    if (opener == "//") {
        while (offset < text.size() && !isLineBreak(text[offset])) {
            offset = std::max(offset + 1, continuationEnd(text, offset));
        }
    }
    return offset;
}

size_t literalEnd(std::string_view text, size_t offset) {
    const char quote = text[offset];
    if (quote != '"' && quote != '\'') {
        return offset;
    }
    const std::string_view prefix = wordBefore(text, offset);
    if (quote == '\'' && !prefix.empty() && prefix[0] >= '0' && prefix[0] <= '9') {
        return offset;  // 1'000'000
    }
    if (quote == '"' && (prefix == "R" || prefix == "u8R" || prefix == "LR")) {
        return rawStringEnd(text, offset);
    }
    for (size_t i = offset + 1; i < text.size() && !isLineBreak(text[i]);) {
        if (text[i] == quote) {
            return i + 1;
        }
        i = text[i] == '\\' ? std::max(i + 2, continuationEnd(text, i)) : i + 1;
    }
    return offset;
}

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    bool atLineStart = true;
    bool inDirective = false;
    for (size_t offset = 0; offset < text.size();) {
        const char c = text[offset];
        if (isLineBreak(c)) {
            atLineStart = true;
            inDirective = false;
        }
        if (const size_t next = continuationEnd(text, offset);
            next > offset || spaces.find(c) != std::string_view::npos) {
            offset = std::max(next, offset + 1);
            continue;
        }
        TokenKind kind = TokenKind::Comment;
        size_t end = commentEnd(text, offset);
        if (end == offset) {
            kind = TokenKind::Literal;
            end = literalEnd(text, offset);
        }
        if (end == offset) {
            kind = isWordCharacter(c) ? TokenKind::Word : TokenKind::Mark;
            ++end;
            while (kind == TokenKind::Word && end < text.size() && isWordCharacter(text[end])) {
                ++end;
            }
        }
        const bool opensDirective = atLineStart && c == '#';
        inDirective = inDirective || opensDirective;
        atLineStart = atLineStart && kind == TokenKind::Comment;
        tokens.push_back(
            {kind, text.substr(offset, end - offset), offset, inDirective, opensDirective});
        offset = end;
    }
    return tokens;
}

std::vector<Token> codeTokens(std::string_view text) {
    std::vector<Token> tokens = tokenize(text);
    std::erase_if(tokens, [](const Token& token) { return token.kind == TokenKind::Comment; });
    return tokens;
}

std::vector<Directive> directivesOf(std::string_view text) {
    std::vector<Directive> directives;
    size_t nameEnd = 0;
    for (const Token& token : codeTokens(text)) {
        if (token.opensDirective) {
            directives.push_back({{}, {}, token.offset, token.end()});
        } else if (token.inDirective) {
            Directive& directive = directives.back();
            if (directive.name.empty()) {
                directive.name = token.text;
                nameEnd = token.end();
            }
            directive.end = token.end();
            directive.operand = trimmed(text.substr(nameEnd, directive.end - nameEnd));
        }
    }
    return directives;
}

std::string_view textAt(const std::vector<Token>& tokens, size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

}  // namespace warplens
