#include "engine/frontend/device_launches.h"

#include "engine/frontend/tokens.h"

#include <algorithm>

namespace warplens {
namespace {

/// The prelude declares it. It is as long as the closing chevrons.
constexpr std::string_view launchStandIn = "_Dp";

/// The first token of the kernel's name, with its namespaces and template arguments.
size_t startOfName(const std::vector<Token>& tokens, size_t chevrons) {
    size_t place = chevrons - 1;
    for (int depth = 0; place > 0 && (depth > 0 || tokens[place].text == ">"); --place) {
        depth += static_cast<int>(tokens[place].text == ">");
        depth -= static_cast<int>(tokens[place].text == "<");
    }
    while (place >= 3 && tokens[place - 1].text == ":" && tokens[place - 2].text == ":") {
        place -= 3;
    }
    return place;
}

}  // namespace

bool replaceDeviceLaunches(SourceFile& source, const std::vector<Finding>& errors) {
    const std::string text = source.text;
    const std::vector<Token> tokens = codeTokens(text);
    for (const Finding& error : errors) {
        if (error.file != source.path ||
            !error.message.starts_with("kernel launch from __device__")) {
            continue;
        }
        const size_t open = startOfLine(text, error.line) + error.column - 1;
        const size_t close = text.find(">>>", open);
        const auto chevrons = std::ranges::find(tokens, open, &Token::offset);
        if (chevrons != tokens.begin() && chevrons != tokens.end() && chevrons->text == "<" &&
            close != std::string::npos) {
            blank(source.text, tokens[startOfName(tokens, chevrons - tokens.begin())].offset,
                  close + 3);
            source.text.replace(close, launchStandIn.size(), launchStandIn);
        }
    }
    return source.text != text;
}

}  // namespace warplens
