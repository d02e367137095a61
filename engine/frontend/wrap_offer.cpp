#include "engine/frontend/wrap_offer.h"

#include "engine/frontend/tokens.h"

#include <set>

namespace warplens {
namespace {

using Names = std::set<std::string_view>;

std::string parametersFor(const std::vector<Token>& tokens, size_t first) {
    const Names types{"int",  "unsigned", "long",   "short",  "char",
                      "bool", "float",    "double", "size_t", "auto"};
    Names known{"threadIdx", "blockIdx", "blockDim", "gridDim",   "warpSize", "const",
                "else",      "do",       "return",   "break",     "continue", "true",
                "false",     "extern",   "volatile", "__shared__"};
    known.insert(types.begin(), types.end());
    std::string parameters;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view before = textAt(tokens, i - 1);
        const std::string_view after = textAt(tokens, i + 1);
        if (tokens[i].kind != TokenKind::Word ||
            std::isdigit(static_cast<unsigned char>(tokens[i].text[0])) != 0 || before == "." ||
            after == "(") {
            continue;
        }
        const bool isDeclared = i < first || types.contains(before) ||
                                (before == "," && after == "=") ||
                                (before == "*" && types.contains(textAt(tokens, i - 2)));
        if (known.insert(tokens[i].text).second && !isDeclared) {
            parameters += parameters.empty() ? "" : ", ";
            parameters += (after == "[" ? "float* " : "int ") + std::string(tokens[i].text);
        }
    }
    return parameters;
}

}  // namespace

Offer wrapOffer(std::string_view text, size_t statement, bool inKernel) {
    const std::vector<Token> tokens = codeTokens(text);
    // The declarations before it go in too, back to the last function, type or directive.
    size_t first = std::ranges::find(tokens, statement, &Token::offset) - tokens.begin();
    while (first > 0 && !tokens[first - 1].inDirective && tokens[first - 1].text != "}" &&
           (tokens[first - 1].text != ";" || textAt(tokens, first - 2) != "}")) {
        --first;
    }
    const size_t start = tokens.at(first).offset;
    const size_t line = lineStart(text, start);
    const auto insertion = [](size_t place, std::string inserted) {
        return TextEdit{{}, static_cast<uint32_t>(place), 0, std::move(inserted)};
    };
    Offer offer;
    offer.label = inKernel ? "Wrap it in a kernel" : "Wrap it in main";
    offer.edits = {
        insertion(trimmed(text.substr(line, start - line)).empty() ? line : start,
                  inKernel ? "__global__ void kernel(" + parametersFor(tokens, first) + ") {\n"
                           : "int main() {\n"),
        insertion(lineEnd(text, tokens.back().end() - 1), "\n}")};
    return offer;
}

}  // namespace warplens
