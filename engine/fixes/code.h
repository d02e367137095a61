// A source as tokens, brackets and statements: enough to edit it as a person would. It knows no
// types and expands no macros, so an edit that it suggests still has to be tried.
#pragma once

#include "engine/frontend/tokens.h"
#include "engine/model/place.h"

#include <deque>
#include <optional>

namespace warplens::fixes {

/// Tokens from `first` up to, and without, `end`.
struct Range {
    size_t first = 0;
    size_t end = 0;

    [[nodiscard]] size_t size() const { return end - first; }
    [[nodiscard]] bool holds(size_t token) const { return token >= first && token < end; }
    bool operator==(const Range&) const = default;
};

struct Statement {
    /// A Body is the block of a function or a lambda.
    enum class Kind : uint8_t { Simple, Block, Body, If, Loop };

    Kind kind = Kind::Simple;
    Range tokens;
    /// Between the parentheses of an if or a loop; of a body, the parameters.
    Range head;
    const Statement* parent = nullptr;
    std::vector<const Statement*> children;

    [[nodiscard]] bool hasBraces() const { return kind == Kind::Block || kind == Kind::Body; }
    /// The body that it is in, or is; null outside any.
    [[nodiscard]] const Statement* body() const;
    /// The innermost loop that it is in, or is; null outside any.
    [[nodiscard]] const Statement* loop() const;
    /// Null where the token is in none.
    [[nodiscard]] const Statement* childAt(size_t token) const;
};

struct Call {
    /// The token of the function's name.
    size_t name = 0;
    std::vector<Range> arguments;
    /// Of a launch: what stands between <<< and >>>.
    std::vector<Range> sizes;
};

class Code {
public:
    explicit Code(const std::string& source);
    Code(const Code&) = delete;
    Code& operator=(const Code&) = delete;
    ~Code() = default;

    /// Empty beyond either end.
    [[nodiscard]] std::string_view operator[](size_t token) const { return textAt(tokens, token); }
    [[nodiscard]] std::string text(Range range) const;
    /// The same, in parentheses where a factor needs them.
    [[nodiscard]] std::string factor(Range range) const;
    [[nodiscard]] bool isName(size_t token) const;
    /// For a bracket the one that goes with it, and for any other token itself.
    [[nodiscard]] size_t partner(size_t token) const { return partners[token]; }
    [[nodiscard]] Range inside(size_t opener) const { return {opener + 1, partner(opener)}; }
    /// The token after a name and its subscripts.
    [[nodiscard]] size_t pastSubscripts(size_t name) const;
    [[nodiscard]] std::vector<size_t> find(Range range, std::string_view word) const;
    [[nodiscard]] bool has(Range range, std::string_view word) const {
        return !find(range, word).empty();
    }
    /// At the marks that stand in no bracket.
    [[nodiscard]] std::vector<Range> split(Range range,
                                           std::initializer_list<std::string_view> marks) const;

    /// The first token from that place on.
    [[nodiscard]] size_t tokenAt(Place place) const;
    /// The innermost; null outside any function.
    [[nodiscard]] const Statement* statementAt(size_t token) const;
    [[nodiscard]] std::vector<Call> callsIn(Range range) const;
    /// In the statement at `place`, the call of a function whose name passes the test.
    [[nodiscard]] std::optional<Call> callAt(Place place, bool (*passes)(std::string_view)) const;
    [[nodiscard]] std::optional<Call> launchAt(Place place) const;

    /// Both have the same offsets.
    std::string_view original;
    std::string repaired;
    /// An operator is one token. There are no comments and no preprocessor lines.
    std::vector<Token> tokens;

private:
    void readTokens();
    void pairBrackets();
    Statement& add(Statement::Kind kind, size_t first, Statement* parent);
    size_t readStatement(size_t first, size_t limit, Statement& parent);
    Statement& readBlock(size_t opener, Statement::Kind kind, Statement* parent);
    void readBodies(Range range, Statement* parent);

    std::vector<size_t> partners;
    /// Each comes after those around it.
    std::deque<Statement> statements;
};

}  // namespace warplens::fixes
