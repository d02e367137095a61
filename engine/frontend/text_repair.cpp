#include "engine/frontend/text_repair.h"

#include "engine/frontend/character_repair.h"
#include "engine/frontend/tokens.h"

#include <algorithm>
#include <charconv>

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

class TextRepair {
public:
    TextRepair(std::string& source, std::vector<Adjustment>& found)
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
        for (size_t i = 0; !fences.empty() && fences.size() % 2 == 0 && i <= fences.size();
             i += 2) {
            const size_t start = i == 0 ? 0 : fences[i - 1].end();
            const size_t end = i == fences.size() ? text.size() : fences[i].offset;
            if (!looksLikeCode(std::string_view(text).substr(start, end - start))) {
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

    /// Visual Studio formats a launch as `k << <1, 2 >> > ()`.
    void joinLaunchBrackets() {
        const std::vector<Token> tokens = codeTokens(text);
        const auto isTriple = [&](size_t i, std::string_view mark) {
            return tokens[i].text == mark && textAt(tokens, i + 1) == mark &&
                   textAt(tokens, i + 2) == mark;
        };
        bool inLaunch = false;
        for (size_t i = 0; i < tokens.size(); ++i) {
            const bool opens = isTriple(i, "<") && textAt(tokens, i - 1) != "operator";
            const bool closes = inLaunch && isTriple(i, ">") && textAt(tokens, i + 3) == "(";
            inLaunch = (inLaunch || opens) && !closes && tokens[i].text != ";";
            if (!opens && !closes) {
                continue;
            }
            const size_t start = tokens[i].offset;
            const size_t end = tokens[i + 2].end();
            if (end - start > 3 && end <= lineEnd(text, start)) {
                overwrite(start, end, opens ? "<<<" : ">>>");
                tell(start, "Spaces inside the launch brackets <<< and >>> are ignored");
            }
            i += 2;
        }
    }

    /// nvcc ignores a `#pragma unroll` that no loop follows, so this is nothing to tell of.
    void dropStrayUnrolls() {
        const std::vector<Token> tokens = codeTokens(text);
        for (size_t i = 0; i < tokens.size(); ++i) {
            if (!tokens[i].opensDirective || textAt(tokens, i + 1) != "pragma" ||
                textAt(tokens, i + 2) != "unroll") {
                continue;
            }
            size_t next = i + 1;
            while (next < tokens.size() && tokens[next].inDirective &&
                   !tokens[next].opensDirective) {
                ++next;
            }
            const std::string_view word = textAt(tokens, next);
            if (word != "for" && word != "while" && word != "do") {
                blank(text, tokens[i].offset, tokens[next - 1].end());
            }
        }
    }

    void repairMain() {
        const std::vector<Token> tokens = codeTokens(text);
        int depth = 0;
        size_t previous = tokens.size();
        for (size_t i = 0; i < tokens.size(); ++i) {
            const Token& token = tokens[i];
            if (token.inDirective) {
                continue;
            }
            depth += static_cast<int>(token.text == "{") - static_cast<int>(token.text == "}");
            if (depth == 0 && (token.text == "main" || token.text == "_tmain") &&
                textAt(tokens, i + 1) == "(") {
                repairMainHead(previous < tokens.size() ? &tokens[previous] : nullptr, token);
            }
            previous = i;
        }
    }

private:
    void repairMainHead(const Token* type, const Token& name) {
        if (name.text == "_tmain") {
            overwrite(name.offset, name.end(), "main");
            tell(name.offset, "_tmain is read as main");
        }
        if (type == nullptr || type->text == ";" || type->text == "}") {
            overwrite(name.offset, name.end(), implicitIntMain);
            tell(name.offset, "main has no return type and is read as int main");
        } else if (type->text == "void") {
            overwrite(type->offset, type->end(), "int");
            tell(type->offset, "void main is read as int main");
        }
    }

    void overwrite(size_t start, size_t end, std::string_view replacement) {
        blank(text, start, end);
        std::ranges::copy(replacement, text.begin() + static_cast<ptrdiff_t>(start));
    }

    void tell(size_t offset, const char* description) {
        adjustments.push_back({"", lineOf(text, offset), description});
    }

    std::string& text;
    std::vector<Adjustment>& adjustments;
};

}  // namespace

std::string repairText(const std::string& file, std::string_view text,
                       std::vector<Adjustment>& adjustments) {
    std::vector<Adjustment> found;
    std::string repaired = repairCharacters(text, found);
    TextRepair repair(repaired, found);
    repair.removeFences();
    repair.removeLineNumbers();
    repair.joinLaunchBrackets();
    repair.dropStrayUnrolls();
    repair.repairMain();
    for (Adjustment& adjustment : found) {
        adjustment.file = file;
        adjustments.push_back(std::move(adjustment));
    }
    return repaired;
}

}  // namespace warplens
