#include "engine/frontend/sync_options.h"

#include "engine/frontend/tokens.h"

#include <algorithm>

namespace warplens {

namespace {

constexpr std::string_view barrier = "__syncthreads();";

TextEdit insertion(size_t offset, std::string text) {
    return {{}, static_cast<uint32_t>(offset), 0, std::move(text)};
}

class SlotFinder {
public:
    explicit SlotFinder(SourceTexts source) : texts(source), tokens(tokenize(source.repaired)) {
        const size_t first = lineEnd(texts.original, 0);
        lineBreak =
            texts.original.substr(first, 2) == "\r\n" ? "\r\n" : texts.original.substr(first, 1);
    }

    /// With its semicolon, which Clang leaves out of an expression statement.
    [[nodiscard]] size_t endOf(const Statement& statement) const {
        auto next = tokenFrom(statement.span.end);
        while (next != tokens.end() && next->kind == TokenKind::Comment) {
            ++next;
        }
        return next != tokens.end() && next->text == ";" ? next->end() : statement.span.end;
    }

    /// None in the middle of a line of statements, which the window could not point at.
    [[nodiscard]] std::vector<TextEdit> editsFor(const Statement& statement) const {
        const size_t end = endOf(statement);
        const std::optional<size_t> stop = lineStop(end);
        const std::string ownLine =
            lineBreak + indentationAt(statement.span.offset) + std::string(barrier);
        const std::string sameLine = " " + std::string(barrier);
        if (statement.loopHead) {
            const Span head = *statement.loopHead;
            if (stop && lineEnd(texts.repaired, head.end) < statement.span.offset) {
                return {insertion(head.end, " {"),
                        insertion(*stop, ownLine + lineBreak + indentationAt(head.offset) + "}")};
            }
            return {insertion(head.end, " {"), insertion(end, sameLine + " }")};
        }
        if (stop) {
            return {insertion(*stop, ownLine)};
        }
        return statement.isLast ? std::vector{insertion(end, sameLine)} : std::vector<TextEdit>();
    }

private:
    [[nodiscard]] std::vector<Token>::const_iterator tokenFrom(size_t offset) const {
        return std::ranges::lower_bound(tokens, offset, {}, &Token::offset);
    }

    /// The end of the line, where nothing but comments follows `offset` on it.
    [[nodiscard]] std::optional<size_t> lineStop(size_t offset) const {
        size_t stop = lineEnd(texts.repaired, offset);
        for (auto next = tokenFrom(offset); next != tokens.end() && next->offset < stop; ++next) {
            if (next->kind != TokenKind::Comment) {
                return std::nullopt;
            }
            stop = lineEnd(texts.repaired, next->end());
        }
        return stop;
    }

    [[nodiscard]] std::string indentationAt(size_t offset) const {
        const size_t start = lineStart(texts.repaired, offset);
        const size_t width = texts.repaired.find_first_not_of(" \t", start) - start;
        return std::string(texts.original.substr(start, width));
    }

    SourceTexts texts;
    std::vector<Token> tokens;
    std::string lineBreak;
};

}  // namespace

std::vector<BarrierSlot> barrierSlots(SourceTexts texts, const SyncFacts& facts) {
    const SlotFinder finder(texts);
    std::vector<Statement> statements = facts.statements;
    // Of two statements that end together, the inner one starts later.
    const auto order = [](const Statement& statement) {
        return std::pair(statement.span.end, -static_cast<int64_t>(statement.span.offset));
    };
    std::ranges::sort(statements, {}, order);
    const auto repeated = std::ranges::unique(statements, {}, order);
    statements.erase(repeated.begin(), repeated.end());

    std::vector<BarrierSlot> slots;
    for (const Statement& statement : statements) {
        std::vector<TextEdit> edits = finder.editsFor(statement);
        if (!edits.empty()) {
            slots.push_back({{},
                             lineOf(texts.repaired, finder.endOf(statement)),
                             statement.place,
                             std::move(edits)});
        }
    }
    return slots;
}

}  // namespace warplens
