#include "engine/frontend/sync_options.h"

#include "engine/frontend/character_repair.h"
#include "engine/frontend/tokens.h"

#include <algorithm>
#include <array>
#include <map>

namespace warplens {

namespace {

constexpr auto waits = std::to_array<std::pair<std::string_view, SyncKind>>({
    {"__syncthreads", SyncKind::Barrier},
    {"__syncwarp", SyncKind::Barrier},
    {"cudaDeviceSynchronize", SyncKind::HostWait},
    {"cudaThreadSynchronize", SyncKind::HostWait},
    {"cudaStreamSynchronize", SyncKind::HostWait},
    {"cudaEventSynchronize", SyncKind::HostWait},
    {"cudaStreamWaitEvent", SyncKind::HostWait},
});

constexpr auto atomicFunctions =
    std::to_array<std::pair<char, std::string_view>>({{'+', "atomicAdd"},
                                                      {'-', "atomicSub"},
                                                      {'&', "atomicAnd"},
                                                      {'|', "atomicOr"},
                                                      {'^', "atomicXor"}});

/// What takes a call's place where a bare comment would change the meaning.
std::string placeholder(SyncKind kind) {
    return kind == SyncKind::Barrier ? "(void)0" : "cudaSuccess";
}

TextEdit edit(size_t offset, size_t end, std::string text = {}) {
    return {
        {}, static_cast<uint32_t>(offset), static_cast<uint32_t>(end - offset), std::move(text)};
}

/// The token that closes the parenthesis at `open`, or the number of tokens.
size_t closerOf(const std::vector<Token>& tokens, size_t open) {
    if (textAt(tokens, open) != "(") {
        return tokens.size();
    }
    int depth = 0;
    for (size_t i = open; i < tokens.size(); ++i) {
        depth += static_cast<int>(tokens[i].text == "(") - static_cast<int>(tokens[i].text == ")");
        if (depth == 0) {
            return i;
        }
    }
    return tokens.size();
}

/// Whether a unary operator in front of the text applies to all of it.
bool isPrimary(std::string_view text) {
    int depth = 0;
    for (const Token& token : codeTokens(text)) {
        if (token.text == "(" || token.text == "[") {
            ++depth;
        } else if (token.text == ")" || token.text == "]") {
            --depth;
        } else if (depth == 0 && token.kind == TokenKind::Mark && token.text != "." &&
                   !text.substr(token.offset).starts_with("->") &&
                   !text.substr(0, token.end()).ends_with("->")) {
            return false;
        }
    }
    return true;
}

/// `&` before an element, `*` before an address, `-` before a value.
std::string prefixed(char mark, std::string_view text) {
    return mark + (isPrimary(text) ? std::string(text) : "(" + std::string(text) + ")");
}

std::string withoutParentheses(std::string_view text) {
    const std::vector<Token> tokens = codeTokens(text);
    const bool isEnclosed = !tokens.empty() && closerOf(tokens, 0) == tokens.size() - 1;
    return std::string(isEnclosed ? text.substr(1, text.size() - 2) : text);
}

/// A call that a comment holds, perhaps inside a check macro.
struct CommentedCall {
    SyncKind kind;
    std::string text;
    bool isStatement;
};

std::optional<CommentedCall> commentedCall(std::string_view comment) {
    std::vector<Adjustment> ignored;
    const std::string content = repairCharacters(comment, ignored);
    const std::vector<Token> tokens = codeTokens(content);
    const size_t last = closerOf(tokens, 1);
    const size_t name = waitKind(textAt(tokens, 0)) ? 0 : 2;
    const std::optional<SyncKind> kind = waitKind(textAt(tokens, name));
    const size_t close = closerOf(tokens, name + 1);
    const bool isStatement = textAt(tokens, last + 1) == ";";
    if (!kind || close >= tokens.size() || last + (isStatement ? 2 : 1) != tokens.size()) {
        return std::nullopt;
    }
    const size_t start = tokens[name].offset;
    return CommentedCall{*kind, content.substr(start, tokens[close].end() - start), isStatement};
}

class SyncPoints {
public:
    SyncPoints(SourceTexts texts, const SyncFacts& found) : text(texts.repaired), facts(found) {}

    std::vector<SyncPoint> collect() {
        for (const WaitCall& wait : facts.waits) {
            addWait(wait);
        }
        for (const UpdateStatement& update : facts.updates) {
            addUpdate(update);
        }
        const std::vector<Token> tokens = tokenize(text);
        std::string_view previous;
        for (const Token& token : tokens) {
            if (token.kind == TokenKind::Comment && !token.inDirective) {
                addComment(token, previous);
            } else if (!token.inDirective) {
                previous = token.text;
            }
        }
        std::vector<SyncPoint> sorted;
        sorted.reserve(points.size());
        for (auto& [offset, point] : points) {
            sorted.push_back(std::move(point));
        }
        return sorted;
    }

private:
    void addWait(const WaitCall& wait) {
        const auto [start, end] = wait.call;
        const std::string_view call = slice(wait.call);
        if (call.find("*/") != std::string_view::npos || !commentedCall(call)) {
            return;
        }
        const size_t next = std::min(text.find_first_not_of(" \t", end), text.size() - 1);
        std::vector<TextEdit> toggle;
        if (!wait.inBlock || text[next] != ';') {
            toggle = {edit(start, start, placeholder(wait.kind) + " /* "), edit(end, end, " */")};
        } else if (const size_t stop = lineEnd(text, start);
                   stop > next && endsLine(text.substr(next + 1, stop - next - 1))) {
            toggle = {edit(start, start, "// ")};
        } else {
            toggle = {edit(start, start, "/* "), edit(next + 1, next + 1, " */")};
        }
        add(start, wait.kind, std::string(call), true, std::move(toggle));
    }

    static bool endsLine(std::string_view rest) {
        return trimmed(rest).empty() || trimmed(rest).starts_with("//");
    }

    void addComment(const Token& comment, std::string_view previous) {
        const bool isBlock = comment.text.starts_with("/*");
        const std::string_view content =
            trimmed(comment.text.substr(2, comment.text.size() - (isBlock ? 4 : 2)));
        const std::optional<CommentedCall> call = commentedCall(content);
        if (!call || !isInBody(comment.offset, call->kind)) {
            return;
        }
        size_t start = comment.offset;
        if (!call->isStatement) {
            const std::string mark = placeholder(call->kind) + " ";
            if (!isBlock || !text.substr(0, start).ends_with(mark)) {
                return;
            }
            start -= mark.size();
        } else if ((previous != ";" && previous != "{" && previous != "}") ||
                   precedesElse(comment.end())) {
            return;
        }
        const size_t contentStart = content.data() - text.data();
        std::vector<TextEdit> toggle{edit(start, contentStart)};
        if (isBlock) {
            toggle.push_back(edit(contentStart + content.size(), comment.end()));
        }
        add(start, call->kind, call->text, false, std::move(toggle));
    }

    [[nodiscard]] bool precedesElse(size_t offset) const {
        return textAt(codeTokens(text.substr(offset)), 0) == "else";
    }

    [[nodiscard]] bool isInBody(size_t offset, SyncKind kind) const {
        return std::ranges::any_of(facts.bodies, [&](const Body& body) {
            return body.span.offset < offset && offset < body.span.end &&
                   body.onDevice == (kind == SyncKind::Barrier);
        });
    }

    void addUpdate(const UpdateStatement& update) {
        const std::string_view target = slice(update.target);
        std::string operand(update.operand.length() == 0 ? "1" : slice(update.operand));
        char operation = update.operation;
        std::string element(target);
        std::string other;
        if (update.atomic) {
            element = target.starts_with('&') && isPrimary(target.substr(1))
                          ? withoutParentheses(trimmed(target.substr(1)))
                          : prefixed('*', target);
            if (operation == '+' && operand.starts_with('-') && isPrimary(operand.substr(1))) {
                operation = '-';
                operand = withoutParentheses(operand.substr(1));
            }
            other = element + " " + operation + "= " + operand;
        } else {
            if (operation == '-' && !update.subtracts) {
                operation = '+';
                operand = prefixed('-', operand);
            }
            const std::string address = target.starts_with('*')
                                            ? withoutParentheses(trimmed(target.substr(1)))
                                            : prefixed('&', target);
            const std::string_view function =
                std::ranges::find(atomicFunctions, operation,
                                  &std::pair<char, std::string_view>::first)
                    ->second;
            other = std::string(function) + "(" + address + ", " + operand + ")";
        }
        add(update.whole.offset, SyncKind::Update, element, update.atomic,
            {edit(update.whole.offset, update.whole.end, other)});
    }

    void add(size_t offset, SyncKind kind, std::string label, bool on,
             std::vector<TextEdit> toggle) {
        points.try_emplace(
            offset,
            SyncPoint{{}, kind, lineOf(text, offset), std::move(label), on, std::move(toggle)});
    }

    [[nodiscard]] std::string_view slice(Span span) const {
        return text.substr(span.offset, span.length());
    }

    std::string_view text;
    const SyncFacts& facts;
    std::map<size_t, SyncPoint> points;
};

}  // namespace

std::optional<SyncKind> waitKind(std::string_view function) {
    for (const auto& [name, kind] : waits) {
        if (name == function) {
            return kind;
        }
    }
    return std::nullopt;
}

std::vector<SyncPoint> syncPoints(SourceTexts texts, const SyncFacts& facts) {
    return SyncPoints(texts, facts).collect();
}

}  // namespace warplens
