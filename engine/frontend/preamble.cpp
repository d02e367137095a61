#include "engine/frontend/preamble.h"

#include "engine/frontend/tokens.h"
#include "engine/frontend/toolkit.h"

#include <algorithm>
#include <fstream>
#include <llvm/Support/Regex.h>
#include <optional>

namespace warplens {

namespace fs = std::filesystem;

namespace {

constexpr std::streamsize longestHead = 16 << 10;

/// Empty where a macro names the header.
std::string_view headerName(const Directive& include) {
    const std::string_view operand = include.operand;
    const bool isSpeltOut = operand.size() > 2 && (operand[0] == '<' || operand[0] == '"');
    return isSpeltOut ? operand.substr(1, operand.size() - 2) : std::string_view();
}

/// The user's own file that an include names, if it is one.
std::optional<fs::path> localHeader(const Directive& include, const SourceFile& source,
                                    const std::vector<std::string>& includeFolders) {
    fs::path name = headerName(include);
    std::error_code ignored;
    if (name.empty() || name.is_absolute()) {
        return name;
    }
    if (fs::path beside = fs::path(source.path).parent_path() / name;
        include.operand[0] == '"' && fs::exists(beside, ignored)) {
        return beside;
    }
    for (const fs::path folder : includeFolders) {
        if (fs::exists(folder / name, ignored) &&
            !fs::equivalent(folder, toolkitFolder() / "include", ignored)) {
            return folder / name;
        }
    }
    return std::nullopt;
}

/// Up to the first token that is in no directive.
std::string_view headOf(std::string_view text) {
    const std::vector<Token> tokens = codeTokens(text);
    const auto code = std::ranges::find(tokens, false, &Token::inDirective);
    return text.substr(0, code == tokens.end() ? -1 : code->offset);
}

/// The system includes that a local header begins with, under its include guard. The header
/// still has them, and their own guards make that cheap.
std::string firstIncludesOf(const fs::path& path, const std::vector<std::string>& includeFolders) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) {
        return {};
    }
    SourceFile header{.path = path, .text = std::string(longestHead, ' ')};
    std::ifstream(path).read(header.text.data(), longestHead);
    header.text.resize(header.text.rfind('\n') + 1);
    std::string guard;
    std::string includes;
    for (const Directive& directive : directivesOf(headOf(header.text))) {
        const std::string operand(directive.operand);
        // Unlike _GNU_SOURCE, such a macro means nothing to the system's headers.
        const bool isGuardName = llvm::Regex("_(H|HH|HPP|CUH)(_|$)").match(operand);
        if (directive.name == "include" && !localHeader(directive, header, includeFolders)) {
            includes += "#include " + operand + '\n';
        } else if (directive.name == "ifndef" && guard.empty() && includes.empty()) {
            guard = operand;
        } else if (!(directive.name == "pragma" && operand == "once") &&
                   !(directive.name == "define" && operand == guard && isGuardName)) {
            break;
        }
    }
    return guard.empty() || includes.empty() ? includes
                                             : "#ifndef " + guard + '\n' + includes + "#endif\n";
}

}  // namespace

Preamble splitPreamble(const SourceFile& source, const std::vector<std::string>& includeFolders) {
    const std::string_view head = headOf(source.text);

    // Macros below the last include stay out, so that editing `#define N` costs nothing.
    Preamble preamble{"", source.text};
    std::string pendingText;
    std::vector<Directive> pendingIncludes;
    int depth = 0;
    for (const Directive& directive : directivesOf(head)) {
        const std::string_view name = directive.name;
        if (name == "include") {
            if (const auto local = localHeader(directive, source, includeFolders)) {
                const std::string own = depth == 0 ? firstIncludesOf(*local, includeFolders) : "";
                preamble.directives += own.empty() ? "" : pendingText + own;
                break;
            }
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
        if (!standInHeader(name).empty() && !localHeader(directive, source, includeFolders) &&
            !fs::exists(toolkitFolder() / "include" / name, ignored) &&
            !fs::exists(dataFolder() / "clang/include" / name, ignored)) {
            adjustments.push_back({source.path, lineOf(source.text, directive.offset),
                                   "A stand-in is used for the missing header " + name});
        }
    }
    return adjustments;
}

}  // namespace warplens
