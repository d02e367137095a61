#include "engine/frontend/text_repair.h"

#include "engine/frontend/character_repair.h"
#include "engine/frontend/page_repair.h"
#include "engine/frontend/tokens.h"

#include <algorithm>

namespace warplens {

namespace {

class TextRepair {
public:
    TextRepair(std::string& source, std::vector<Adjustment>& found)
        : text(source), adjustments(found) {}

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
    removePageText(repaired, found);
    TextRepair repair(repaired, found);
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
