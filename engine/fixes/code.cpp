#include "engine/fixes/code.h"

#include "engine/frontend/text_repair.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

namespace warplens::fixes {
namespace {

using Kind = Statement::Kind;

constexpr auto operators = std::to_array<std::string_view>(
    {"<<<", ">>>", "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=",
     "*=",  "/=",  "|=",  "&=",  "^=", "++", "--", "&&", "||", "->", "::"});

bool opens(std::string_view token) {
    return token == "(" || token == "[" || token == "{" || token == "<<<";
}

bool closes(std::string_view token) {
    return token == ")" || token == "]" || token == "}" || token == ">>>";
}

}  // namespace

const Statement* Statement::body() const {
    return kind == Kind::Body || parent == nullptr ? this : parent->body();
}

const Statement* Statement::loop() const {
    if (kind == Kind::Loop) {
        return this;
    }
    return parent != nullptr ? parent->loop() : nullptr;
}

const Statement* Statement::childAt(size_t token) const {
    const auto found = std::ranges::find_if(
        children, [&](const Statement* child) { return child->tokens.holds(token); });
    return found == children.end() ? nullptr : *found;
}

Code::Code(const std::string& source) : original(source) {
    std::vector<Adjustment> unheard;
    repaired = repairText({}, source, unheard);
    readTokens();
    pairBrackets();
    readBodies({0, tokens.size()}, nullptr);
}

void Code::readTokens() {
    for (Token token : codeTokens(repaired)) {
        if (token.inDirective || (!tokens.empty() && token.offset < tokens.back().end())) {
            continue;
        }
        const std::string_view rest = std::string_view(repaired).substr(token.offset);
        const auto* longer = std::ranges::find_if(
            operators, [&](std::string_view mark) { return rest.starts_with(mark); });
        if (longer != operators.end()) {
            token.text = rest.substr(0, longer->size());
        }
        tokens.push_back(token);
    }
}

void Code::pairBrackets() {
    partners.resize(tokens.size());
    std::iota(partners.begin(), partners.end(), 0);
    std::vector<size_t> open;
    for (size_t token = 0; token < tokens.size(); ++token) {
        if (opens((*this)[token])) {
            open.push_back(token);
        } else if (closes((*this)[token]) && !open.empty() &&
                   ((*this)[token] == ">>>") == ((*this)[open.back()] == "<<<")) {
            std::swap(partners[token], partners[open.back()]);
            open.pop_back();
        }
    }
}

Statement& Code::add(Kind kind, size_t first, Statement* parent) {
    Statement& added = statements.emplace_back(Statement{kind, {first, first}, {}, parent});
    if (parent != nullptr) {
        parent->children.push_back(&added);
    }
    return added;
}

void Code::readBodies(Range range, Statement* parent) {
    for (size_t token = range.first; token < range.end; ++token) {
        const size_t before = token - ((*this)[token - 1] == "const" ? 2 : 1);
        if ((*this)[token] == "{" && (*this)[before] == ")" && partner(token) > token) {
            readBlock(token, Kind::Body, parent).head = inside(partner(before));
            token = partner(token);
        }
    }
}

Statement& Code::readBlock(size_t opener, Kind kind, Statement* parent) {
    Statement& block = add(kind, opener, parent);
    block.tokens.end = partner(opener) + 1;
    for (size_t next = opener + 1; next < partner(opener);) {
        next = readStatement(next, partner(opener), block);
    }
    return block;
}

size_t Code::readStatement(size_t first, size_t limit, Statement& parent) {
    const std::string_view word = (*this)[first];
    if (first >= limit) {
        return limit;
    }
    if (word == "{") {
        return readBlock(first, Kind::Block, &parent).tokens.end;
    }
    const size_t opener = first + ((*this)[first + 1] == "constexpr" ? 2 : 1);
    if ((word == "if" || word == "switch" || word == "for" || word == "while") &&
        (*this)[opener] == "(") {
        Statement& own =
            add(word == "if" || word == "switch" ? Kind::If : Kind::Loop, first, &parent);
        own.head = inside(opener);
        size_t end = readStatement(own.head.end + 1, limit, own);
        if (word == "if" && (*this)[end] == "else") {
            end = readStatement(end + 1, limit, own);
        }
        return own.tokens.end = end;
    }
    if (word == "do") {
        Statement& own = add(Kind::Loop, first, &parent);
        const size_t end = readStatement(first + 1, limit, own);
        own.head = (*this)[end + 1] == "(" ? inside(end + 1) : Range{end, end};
        return own.tokens.end = std::min(own.head.end + 2, limit);
    }
    if (word == "try" || (word == "catch" && (*this)[opener] == "(")) {
        return readStatement(word == "try" ? first + 1 : partner(opener) + 1, limit, parent);
    }
    Statement& own = add(Kind::Simple, first, &parent);
    size_t last = first;
    while (last + 1 < limit && (*this)[last] != ";") {
        last = std::min(std::max(last, partner(last)) + 1, limit - 1);
    }
    own.tokens.end = last + 1;
    readBodies(own.tokens, &own);
    return own.tokens.end;
}

std::string Code::text(Range range) const {
    if (range.first >= range.end) {
        return {};
    }
    const size_t start = tokens[range.first].offset;
    return repaired.substr(start, tokens[range.end - 1].end() - start);
}

std::string Code::factor(Range range) const {
    const bool isTight = split(range, {"+", "-", "/", "%", "<<", ">>", "?", "|", "&"}).size() == 1;
    return isTight ? text(range) : "(" + text(range) + ")";
}

bool Code::isName(size_t token) const {
    return token < tokens.size() && tokens[token].kind == TokenKind::Word &&
           std::isdigit(static_cast<unsigned char>(tokens[token].text[0])) == 0 &&
           (*this)[token - 1] != "." && (*this)[token - 1] != "->";
}

size_t Code::pastSubscripts(size_t name) const {
    size_t next = name + 1;
    while ((*this)[next] == "[") {
        next = partner(next) + 1;
    }
    return next;
}

std::vector<size_t> Code::find(Range range, std::string_view word) const {
    std::vector<size_t> found;
    for (size_t token = range.first; token < range.end; ++token) {
        if ((*this)[token] == word) {
            found.push_back(token);
        }
    }
    return found;
}

std::vector<Range> Code::split(Range range, std::initializer_list<std::string_view> marks) const {
    std::vector<Range> parts{range};
    for (size_t token = range.first; token < range.end;
         token = std::max(token, partner(token)) + 1) {
        if (token != parts.back().first && std::ranges::count(marks, (*this)[token]) != 0) {
            parts.back().end = token;
            parts.push_back({token + 1, range.end});
        }
    }
    return parts;
}

size_t Code::tokenAt(Place place) const {
    const size_t offset = startOfLine(repaired, place.line) + std::max(place.column, 1U) - 1;
    return std::ranges::upper_bound(tokens, offset, {}, &Token::end) - tokens.begin();
}

const Statement* Code::statementAt(size_t token) const {
    const Statement* innermost = nullptr;
    for (const Statement& statement : statements) {
        innermost = statement.tokens.holds(token) ? &statement : innermost;
    }
    return innermost;
}

std::vector<Call> Code::callsIn(Range range) const {
    std::vector<Call> calls;
    for (size_t token = range.first; token < range.end; ++token) {
        const size_t next = partner(token) + 1;
        if ((*this)[token] == "<<<" && (*this)[next] == "(") {
            calls.push_back({token - 1, split(inside(next), {","}), split(inside(token), {","})});
        } else if (isName(token) && (*this)[next] == "(" && partner(next) > next) {
            calls.push_back({token, split(inside(next), {","})});
        }
    }
    return calls;
}

std::optional<Call> Code::callAt(Place place, bool (*passes)(std::string_view)) const {
    const size_t token = tokenAt(place);
    const Statement* statement = statementAt(token);
    std::optional<Call> found;
    for (Call& call : callsIn(statement != nullptr ? statement->tokens : Range())) {
        if (passes((*this)[call.name]) && (!found || call.name <= token)) {
            found = std::move(call);
        }
    }
    return found;
}

std::optional<Call> Code::launchAt(Place place) const {
    const Statement* statement = statementAt(tokenAt(place));
    for (Call& call : callsIn(statement != nullptr ? statement->tokens : Range())) {
        if (call.sizes.size() >= 2) {
            return std::move(call);
        }
    }
    return std::nullopt;
}

}  // namespace warplens::fixes
