#include "engine/frontend/page_repair.h"

#include "engine/frontend/tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>
#include <span>

namespace warplens {
namespace {

struct Line {
    size_t offset;
    std::string_view text;

    [[nodiscard]] size_t end() const { return offset + text.size(); }
};

/// Those that are not blank.
std::vector<Line> linesOf(std::string_view text) {
    std::vector<Line> lines;
    for (size_t offset = 0; offset < text.size(); offset = lineEnd(text, offset) + 1) {
        const std::string_view line = trimmed(text.substr(offset, lineEnd(text, offset) - offset));
        if (!line.empty()) {
            lines.push_back({static_cast<size_t>(line.data() - text.data()), line});
        }
    }
    return lines;
}

bool looksLikeCode(std::string_view text) {
    return std::ranges::any_of(linesOf(text), [](const Line& line) {
        return line.text.ends_with(';') || line.text.ends_with('{') ||
               line.text.starts_with("#include") || line.text.starts_with("#define");
    });
}

/// A fenced block of commands or of output.
bool holdsNoCode(std::string_view fence, std::string_view block) {
    static constexpr auto otherLanguages = std::to_array<std::string_view>(
        {"bash", "sh", "shell", "console", "powershell", "cmake", "makefile"});
    return block.find_first_of(";{}#") == std::string_view::npos ||
           std::ranges::count(otherLanguages, trimmed(fence.substr(3))) != 0;
}

bool isPartOfCode(const Token& token) {
    return token.inDirective || token.text == ";" || token.text == "{" || token.text == "}";
}

/// A notebook's command, the heading of a chat's code box, or a sentence.
bool introducesCode(std::span<const Token> tokens) {
    static constexpr auto endings = std::to_array<std::string_view>(
        {":", ".", "?", "!", "code", "Copy", "Edit", "CopyEdit", "cpp", "cuda"});
    const std::string_view first = tokens.front().text;
    return first == "%" || first == "!" || std::ranges::count(endings, tokens.back().text) != 0;
}

/// "Thanks" or "I get", where code would have a keyword, a macro or a call.
bool opensSentence(std::string_view word, std::string_view next) {
    const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
    return word[0] >= 'A' && word[0] <= 'Z' && std::ranges::all_of(word.substr(1), isLower) &&
           next != "(";
}

class PageRepair {
public:
    PageRepair(std::string& source, std::vector<Adjustment>& found)
        : text(source), adjustments(found) {}

    void removeFences() {
        std::vector<Line> fences;
        for (const Token& token : codeTokens(text)) {
            const std::string_view rest = std::string_view(text).substr(token.offset);
            const bool isMarkdown = rest.starts_with("```") || rest.starts_with("~~~");
            if (isMarkdown && (fences.empty() || fences.back().end() <= token.offset)) {
                fences.push_back({token.offset, rest.substr(0, lineEnd(rest, 0))});
            } else if (rest.starts_with("[/code]") ||
                       (rest.starts_with("[code]") && rest.find("[/code]") != std::string::npos &&
                        lineStart(text, token.offset) == token.offset)) {
                fences.push_back({token.offset, rest.substr(0, rest.find(']') + 1)});
            }
        }
        for (size_t i = 0; !fences.empty() && fences.size() % 2 == 0 && i <= fences.size(); ++i) {
            const size_t start = i == 0 ? 0 : fences[i - 1].end();
            const size_t end = i == fences.size() ? text.size() : fences[i].offset;
            const std::string_view part = std::string_view(text).substr(start, end - start);
            if (i % 2 == 0 ? !looksLikeCode(part) : holdsNoCode(fences[i - 1].text, part)) {
                blank(text, start, end);
            }
        }
        for (const Line& fence : fences) {
            blank(text, fence.offset, fence.end());
            tell(fence.offset, "Code fences, and any prose around them, are ignored");
        }
    }

    /// A listing copied with its margin: every line starts with a number, and they rise.
    void removeLineNumbers() {
        std::vector<Line> numbers;
        unsigned previous = 0;
        for (const Line& line : linesOf(text)) {
            unsigned number = 0;
            const char* start = text.data() + line.offset;
            size_t length = std::from_chars(start, start + line.text.size(), number).ptr - start;
            if (number <= previous) {
                return;
            }
            previous = number;
            if (line.text.find_first_of(".:|", length) == length) {
                ++length;
            }
            numbers.push_back({line.offset, line.text.substr(0, length)});
        }
        if (numbers.size() < 3) {
            return;
        }
        for (const Line& number : numbers) {
            blank(text, number.offset, number.end());
        }
        tell(numbers.front().offset, "The numbers at the start of the lines are ignored");
    }

    /// A reply quotes every line with a >.
    void removeQuoteMarks() {
        const std::vector<Line> lines = linesOf(text);
        if (lines.size() < 2 || !std::ranges::all_of(lines, [](const Line& line) {
                return line.text.starts_with('>');
            })) {
            return;
        }
        for (const Line& line : lines) {
            blank(text, line.offset, line.offset + 1);
        }
        tell(lines.front().offset, "The > at the start of the lines is ignored");
    }

    void removeOpeningProse() {
        const std::vector<Token> tokens = codeTokens(text);
        const auto start = std::ranges::find_if(tokens, [&](const Token& token) {
            return isPartOfCode(token) ||
                   (token.text.starts_with("__") && lineStart(text, token.offset) == token.offset);
        });
        if (start != tokens.begin() && start != tokens.end() &&
            (start->opensDirective || start->kind == TokenKind::Word) &&
            introducesCode({tokens.begin(), start})) {
            tell(tokens.front().offset, "The text before the code is ignored");
            blank(text, tokens.front().offset, std::prev(start)->end());
        }
    }

    void removeClosingProse() {
        const std::vector<Token> tokens = codeTokens(text);
        const size_t first =
            std::ranges::find_if(std::views::reverse(tokens), isPartOfCode).base() - tokens.begin();
        if (first < tokens.size() && textAt(tokens, first - 1) == "}" &&
            opensSentence(tokens[first].text, textAt(tokens, first + 1))) {
            tell(tokens[first].offset, "The text after the code is ignored");
            blank(text, tokens[first].offset, text.size());
        }
    }

private:
    void tell(size_t offset, const char* description) {
        adjustments.push_back({"", lineOf(text, offset), description});
    }

    std::string& text;
    std::vector<Adjustment>& adjustments;
};

}  // namespace

void removePageText(std::string& text, std::vector<Adjustment>& adjustments) {
    PageRepair repair(text, adjustments);
    repair.removeQuoteMarks();
    repair.removeFences();
    repair.removeLineNumbers();
    repair.removeOpeningProse();
    repair.removeClosingProse();
}

}  // namespace warplens
