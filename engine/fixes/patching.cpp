#include "engine/fixes/patching.h"

#include <fmt/ranges.h>

namespace warplens::fixes {
namespace {

Edits edit(size_t offset, size_t end, std::string text) {
    return {
        {{}, static_cast<uint32_t>(offset), static_cast<uint32_t>(end - offset), std::move(text)}};
}

size_t startOf(const Code& code, const Statement& statement) {
    return code.tokens[statement.tokens.first].offset;
}

size_t endOf(const Code& code, const Statement& statement) {
    return code.tokens[statement.tokens.end - 1].end();
}

bool opensLine(const Code& code, const Statement& statement) {
    const size_t start = lineStart(code.repaired, startOf(code, statement));
    return code.repaired.find_first_not_of(" \t", start) == startOf(code, statement);
}

/// Past a comment that ends its line.
size_t stopOf(const Code& code, const Statement& statement) {
    const size_t end = endOf(code, statement);
    const size_t stop = lineEnd(code.repaired, end);
    const std::string_view rest = trimmed(std::string_view(code.repaired).substr(end, stop - end));
    return rest.empty() || rest.starts_with("//") ? stop : end;
}

std::string_view lineBreak(const Code& code) {
    const std::string_view rest = code.original.substr(lineEnd(code.original, 0));
    return rest.substr(0, rest.starts_with("\r\n") ? 2 : 1);
}

/// What parts it from a statement beside it.
std::string gapAt(const Code& code, const Statement& statement) {
    const size_t start = lineStart(code.repaired, startOf(code, statement));
    return opensLine(code, statement)
               ? fmt::format("{}{}", lineBreak(code),
                             code.original.substr(start, startOf(code, statement) - start))
               : " ";
}

Edits withBraces(const Code& code, const Statement& statement, const Edits& edits) {
    if (statement.parent == nullptr || statement.parent->hasBraces()) {
        return edits;
    }
    const bool ownLine = opensLine(code, statement) &&
                         stopOf(code, statement) == lineEnd(code.repaired, endOf(code, statement));
    const size_t open = code.tokens[statement.tokens.first - 1].end();
    const size_t close = ownLine ? stopOf(code, statement) : endOf(code, statement);
    std::string gap = ownLine ? gapAt(code, *statement.parent) : " ";
    if (ownLine && gap == " ") {
        gap = lineBreak(code);
    }
    return edit(open, open, " {") + edits + edit(close, close, gap + "}");
}

}  // namespace

Edits operator+(Edits edits, const Edits& more) {
    for (const TextEdit& added : more) {
        const auto later = std::ranges::upper_bound(edits, added.offset, {}, &TextEdit::offset);
        // Two edits at one place would have no certain order.
        if (later != edits.begin() && std::prev(later)->offset == added.offset) {
            std::prev(later)->text += added.text;
            std::prev(later)->length += added.length;
        } else {
            edits.insert(later, added);
        }
    }
    return edits;
}

Edits replace(const Code& code, Range range, std::string text) {
    return edit(code.tokens[range.first].offset, code.tokens[range.end - 1].end(), std::move(text));
}

Edits append(const Code& code, Range range, std::string text) {
    const size_t end = code.tokens[range.end - 1].end();
    return edit(end, end, std::move(text));
}

Edits insertBefore(const Code& code, const Statement& statement, const Lines& lines) {
    // A comment or a #pragma above the statement stays with it.
    const Statement* previous = statement.parent != nullptr && statement.parent->hasBraces()
                                    ? statement.parent->childAt(statement.tokens.first - 1)
                                    : nullptr;
    if (previous != nullptr) {
        return insertAfter(code, *previous, lines);
    }
    const std::string gap = gapAt(code, statement);
    const size_t start = startOf(code, statement);
    return withBraces(code, statement,
                      edit(start, start, fmt::format("{}{}", fmt::join(lines, gap), gap)));
}

Edits insertAfter(const Code& code, const Statement& statement, const Lines& lines) {
    const std::string gap = gapAt(code, statement);
    const size_t end = gap == " " ? endOf(code, statement) : stopOf(code, statement);
    return withBraces(code, statement,
                      edit(end, end, fmt::format("{}{}", gap, fmt::join(lines, gap))));
}

Edits replace(const Code& code, const Statement& statement, const Lines& lines) {
    const Edits own =
        replace(code, statement.tokens, fmt::to_string(fmt::join(lines, gapAt(code, statement))));
    return lines.size() == 1 ? own : withBraces(code, statement, own);
}

Edits reopen(const Code& code, const Statement& test, const Statement& last,
             const std::string& line) {
    const std::string gap = gapAt(code, test);
    const size_t end = gap == " " ? endOf(code, last) : stopOf(code, last);
    return edit(end, end,
                fmt::format("{0}}}{0}{1}{0}if ({2}) {{", gap, line, code.text(test.head)));
}

Edits splitAt(const Code& code, const Statement& test,
              bool (*parts)(const Code&, const Statement&)) {
    // For each branch, the text before each cut and after the last, with its comments.
    std::vector<Lines> pieces;
    Lines cuts;
    for (const Statement* branch : test.children) {
        Lines& own = pieces.emplace_back();
        size_t start = code.tokens[branch->tokens.first].end();
        const auto takeUpTo = [&](size_t end) {
            const std::string_view text = code.original.substr(start, end - start);
            own.emplace_back(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
        };
        if (!branch->hasBraces()) {
            return {};
        }
        cuts.clear();
        for (const Statement* child : branch->children) {
            if (parts(code, *child)) {
                takeUpTo(startOf(code, *child));
                const size_t cut = startOf(code, *child);
                start = stopOf(code, *child);
                cuts.emplace_back(code.original.substr(cut, start - cut));
            }
        }
        takeUpTo(code.tokens[branch->tokens.end - 1].offset);
        if (own.size() != pieces.front().size()) {
            return {};
        }
    }
    const std::string gap = gapAt(code, test);
    Lines lines;
    for (size_t place = 0; place <= cuts.size(); ++place) {
        const std::string other = pieces.size() > 1 ? pieces[1][place] : std::string();
        if (!pieces[0][place].empty() || !other.empty()) {
            lines.push_back(
                fmt::format("if ({}) {{{}{}}}", code.text(test.head), pieces[0][place], gap) +
                (other.empty() ? "" : fmt::format(" else {{{}{}}}", other, gap)));
        }
        if (place < cuts.size()) {
            lines.push_back(cuts[place]);
        }
    }
    return replace(code, test, lines);
}

Edits guard(const Code& code, const Statement& statement, const std::string& condition) {
    const Statement* around = statement.parent;
    if (around->kind == Statement::Kind::Block && around->children.size() == 1) {
        around = around->parent;
    }
    if (code[around->tokens.first] == "if" && around->children.size() == 1 &&
        code.split(around->head, {"||", "?", ";"}).size() == 1) {
        return append(code, around->head, " && " + condition);
    }
    // With no braces, an else that follows would go to the new if.
    const size_t start = startOf(code, statement);
    return withBraces(code, statement, edit(start, start, fmt::format("if ({}) ", condition)));
}

Edits remove(const Code& code, const Statement& statement) {
    const size_t end = endOf(code, statement);
    const size_t stop = lineEnd(code.repaired, end);
    if (statement.parent == nullptr || !statement.parent->hasBraces()) {
        return replace(code, statement.tokens, "{}");
    }
    if (opensLine(code, statement) && trimmed(code.original.substr(end, stop - end)).empty()) {
        return edit(lineStart(code.repaired, startOf(code, statement)),
                    stop + lineBreak(code).size(), {});
    }
    return replace(code, statement.tokens, {});
}

}  // namespace warplens::fixes
