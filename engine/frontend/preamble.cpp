#include "engine/frontend/preamble.h"

#include "engine/frontend/tokens.h"
#include "engine/frontend/toolkit.h"

#include <algorithm>

namespace warplens {

namespace fs = std::filesystem;

namespace {

/// Empty where a macro names the header.
std::string_view headerName(const Directive& include) {
    const std::string_view operand = include.operand;
    const bool isSpeltOut = operand.size() > 2 && (operand[0] == '<' || operand[0] == '"');
    return isSpeltOut ? operand.substr(1, operand.size() - 2) : std::string_view();
}

bool isSystemInclude(const Directive& include, const SourceFile& source,
                     const std::vector<std::string>& includeFolders) {
    const fs::path name = headerName(include);
    std::error_code ignored;
    if (name.empty() || name.is_absolute() ||
        (include.operand[0] == '"' &&
         fs::exists(fs::path(source.path).parent_path() / name, ignored))) {
        return false;
    }
    return std::ranges::none_of(includeFolders, [&](const fs::path& folder) {
        return fs::exists(folder / name, ignored) &&
               !fs::equivalent(folder, toolkitFolder() / "include", ignored);
    });
}

}  // namespace

Preamble splitPreamble(const SourceFile& source, const std::vector<std::string>& includeFolders) {
    const std::vector<Token> tokens = codeTokens(source.text);
    const auto code = std::ranges::find(tokens, false, &Token::inDirective);
    const std::string_view head =
        std::string_view(source.text).substr(0, code == tokens.end() ? -1 : code->offset);

    // Macros below the last include stay out, so that editing `#define N` costs nothing.
    Preamble preamble{"", source.text};
    std::string pendingText;
    std::vector<Directive> pendingIncludes;
    int depth = 0;
    for (const Directive& directive : directivesOf(head)) {
        const std::string_view name = directive.name;
        if (name == "include" && isSystemInclude(directive, source, includeFolders)) {
            pendingIncludes.push_back(directive);
        } else if (name.starts_with("if") || name == "endif") {
            depth += name == "endif" ? -1 : 1;
        } else if (name == "pragma" && !directive.operand.starts_with("pack")) {
            continue;
        } else if (name != "define" && name != "undef" && name != "else" && name != "elif") {
            break;
        }
        pendingText.append(head.substr(directive.offset, directive.end - directive.offset));
        pendingText += '\n';
        if (depth == 0 && !pendingIncludes.empty()) {
            preamble.directives += std::exchange(pendingText, {});
            for (const Directive& include : std::exchange(pendingIncludes, {})) {
                blank(preamble.rest, include.offset, include.end);
            }
        }
    }
    return preamble;
}

std::vector<Adjustment> standInHeaders(const SourceFile& source,
                                       const std::vector<std::string>& includeFolders) {
    std::vector<Adjustment> adjustments;
    int depth = 0;
    for (const Directive& directive : directivesOf(source.text)) {
        if (directive.name.starts_with("if") || directive.name == "endif") {
            depth += directive.name == "endif" ? -1 : 1;
        }
        // An include under a condition is probably meant for another system, and skipped.
        if (directive.name != "include" || depth > 0) {
            continue;
        }
        const std::string name(headerName(directive));
        std::error_code ignored;
        if (!standInHeader(name).empty() && isSystemInclude(directive, source, includeFolders) &&
            !fs::exists(toolkitFolder() / "include" / name, ignored) &&
            !fs::exists(dataFolder() / "clang/include" / name, ignored)) {
            adjustments.push_back({source.path, lineOf(source.text, directive.offset),
                                   "A stand-in is used for the missing header " + name});
        }
    }
    return adjustments;
}

}  // namespace warplens
