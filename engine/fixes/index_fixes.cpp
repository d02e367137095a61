// Edits to an index, and to the conditions around it.
#include "engine/fixes/task.h"

#include <fmt/ranges.h>

namespace warplens::fixes {
namespace {

using fmt::format;
using Kind = Statement::Kind;

constexpr size_t mostGuards = 4;

/// "out[i]", with all its brackets.
struct Subscript {
    Range whole;
    Range index;
};

/// The access at the remedy's place: that of the array's name where there are several.
std::optional<Subscript> subscriptOf(const Task& task) {
    const Code& code = task.code;
    std::optional<Subscript> best;
    std::pair<bool, bool> bestRank;
    for (const size_t opener : code.find(task.statement.tokens, "[")) {
        const size_t end = code.pastSubscripts(opener - 1);
        const std::pair rank(code[opener - 1] == task.remedy.subject,
                             task.token + 1 == opener || task.token == end);
        if (code[opener - 1] != "]" && (!best || rank > bestRank)) {
            best = {{opener - 1, end}, {opener + 1, end - 1}};
            bestRank = rank;
        }
    }
    return best;
}

std::vector<Range> indexExpansion(const Task& task) {
    const std::optional<Subscript> access = subscriptOf(task);
    return expansionOf(task.code, access ? access->index : task.statement.tokens);
}

std::string numberInGrid(size_t axis) {
    return format("blockIdx.{0} * blockDim.{0} + threadIdx.{0}", "xyz"[axis]);
}

bool follows(const Code& code, Range range, size_t axis) {
    return dependsOn(code, range, "threadIdx", axis) || dependsOn(code, range, "blockIdx", axis);
}

bool followsOnly(const Code& code, Range range, size_t axis) {
    return follows(code, range, axis) && !follows(code, range, (axis + 1) % 3) &&
           !follows(code, range, (axis + 2) % 3);
}

/// The variable that holds the thread's place along the axis, or else the whole index.
std::optional<Range> coordinate(const Task& task, const Subscript& access, size_t axis) {
    if (task.remedy.axes.size() == 1) {
        return access.index;
    }
    for (const Range part : expansionOf(task.code, access.index)) {
        for (size_t token = part.first; token < part.end; ++token) {
            if (task.code.isName(token) && followsOnly(task.code, {token, token + 1}, axis)) {
                return Range{token, token + 1};
            }
        }
    }
    return std::nullopt;
}

/// Each way to name the extents: a square matrix has two names for either.
std::vector<Lines> boundsOf(const Task& task) {
    std::vector<Lines> ways{{}};
    for (const int64_t extent : task.remedy.extents) {
        const Lines names = namesFor(task.code, extent, task.remedy.numbers);
        std::vector<Lines> longer;
        for (const Lines& way : ways) {
            for (const std::string& name : names) {
                if (longer.size() < mostGuards &&
                    (names.size() == 1 || std::ranges::count(way, name) == 0)) {
                    longer.emplace_back(way).push_back(name);
                }
            }
        }
        ways = std::move(longer);
    }
    return ways;
}

/// The statement of the kernel's own level after which all the coordinates have their values.
const Statement* lastDefinition(const Code& code, const std::vector<Range>& coordinates,
                                const Statement& body) {
    size_t last = 0;
    for (const Range coordinate : coordinates) {
        for (size_t token = coordinate.first; token < coordinate.end; ++token) {
            last = std::max(last, definitionOf(code, token).value_or(Definition()).name);
        }
    }
    const Statement* own = body.childAt(last);
    return own != nullptr && own->kind == Kind::Simple ? own : nullptr;
}

bool waitsForOthers(const Code& code, const Statement& body) {
    for (size_t token = body.tokens.first; token < body.tokens.end; ++token) {
        if (code[token].find("sync") != std::string_view::npos) {
            return true;
        }
    }
    return code.has(body.tokens, "__shared__");
}

/// As in "s[t] += s[t + d]" and "s[t] = max(s[t], s[t + d])", for which 0 is not always neutral.
bool foldsIn(const Code& code, const Statement& statement, Range access) {
    const std::vector<Range> sides = code.split(statement.tokens, {"=", "+=", "*=", "|=", "&="});
    return statement.kind == Kind::Simple && sides.size() == 2 &&
           code[sides[0].first] == code[access.first] &&
           (code[sides[0].end] != "=" ||
            code.text(sides[1]).find(code.text(sides[0])) != std::string::npos);
}

/// The terms of a sum, in `range` or in a bracket of it, that follow the axis and no other.
std::optional<Range> termsAlong(const Code& code, Range range, size_t axis) {
    const std::vector<Range> terms = code.split(range, {"+"});
    const auto counts = [&](Range term) { return followsOnly(code, term, axis); };
    const auto belongs = [&](Range term) {
        return counts(term) || (term.size() == 3 && code[term.first] == "blockDim");
    };
    const auto first = std::ranges::find_if(terms, belongs);
    const auto end = std::find_if_not(first, terms.end(), belongs);
    if (std::count_if(first, end, counts) >= 2) {
        return Range{first->first, std::prev(end)->end};
    }
    for (const size_t opener : code.find(range, "(")) {
        if (const std::optional<Range> inner = termsAlong(code, code.inside(opener), axis)) {
            return inner;
        }
    }
    return std::nullopt;
}

}  // namespace

void addGuard(Task& task) {
    const Code& code = task.code;
    const std::optional<Subscript> access = subscriptOf(task);
    if (!access) {
        return;
    }
    std::vector<Range> coordinates;
    for (const size_t axis : task.remedy.axes) {
        const std::optional<Range> found = coordinate(task, *access, axis);
        if (!found) {
            return;
        }
        coordinates.push_back(*found);
    }
    const Statement& body = *task.statement.body();
    for (const Lines& bounds : boundsOf(task)) {
        Lines inside;
        Lines outside;
        for (size_t place = 0; place < bounds.size(); ++place) {
            inside.push_back(format("{} < {}", code.text(coordinates[place]), bounds[place]));
            outside.push_back(format("{} >= {}", code.text(coordinates[place]), bounds[place]));
        }
        const std::string condition = fmt::to_string(fmt::join(inside, " && "));
        const Range whole = access->whole;
        if (!waitsForOthers(code, body)) {
            const Lines exit{format("if ({}) return;", fmt::join(outside, " || "))};
            const Statement* after = lastDefinition(code, coordinates, body);
            task.propose("Let the spare threads return",
                         after != nullptr ? insertAfter(code, *after, exit)
                                          : insertBefore(code, *body.childAt(task.token), exit));
        } else if (whole.first == task.statement.tokens.first ||
                   foldsIn(code, task.statement, whole)) {
            task.propose("Guard the access", guard(code, task.statement, condition));
        } else {
            // The spare threads still have to come to the barriers.
            const bool standsAlone = code[whole.first - 1] == "=" && code[whole.end] == ";";
            const std::string choice = format("{} ? {} : 0", condition, code.text(whole));
            task.propose("Let the spare threads take 0",
                         replace(code, whole, standsAlone ? choice : "(" + choice + ")"));
        }
    }
}

void tightenBound(Task& task) {
    const Code& code = task.code;
    for (const Statement* around = &task.statement; around->parent != nullptr;
         around = around->parent) {
        for (const size_t mark : code.find(around->parent->head, "<=")) {
            task.propose("Stop one element sooner", replace(code, {mark, mark + 1}, "<"));
        }
        for (const Statement* earlier : around->parent->children) {
            if (earlier->tokens.end <= task.token && code.has(earlier->tokens, "return")) {
                for (const size_t mark : code.find(earlier->head, ">")) {
                    task.propose("Stop one element sooner", replace(code, {mark, mark + 1}, ">="));
                }
            }
        }
    }
}

void mendIndexTerms(Task& task) {
    const size_t axis = task.remedy.axes.at(0);
    for (const Range part : indexExpansion(task)) {
        if (const std::optional<Range> terms = termsAlong(task.code, part, axis)) {
            task.propose(format("Multiply blockIdx.{0} by blockDim.{0}", "xyz"[axis]),
                         replace(task.code, *terms, numberInGrid(axis)));
            return;
        }
    }
}

void addBlockIndex(Task& task) {
    const Code& code = task.code;
    const std::vector<Range> parts = indexExpansion(task);
    for (const Range part : parts) {
        Edits edits;
        // An index that is spelt out in place is spelt out for the statement's other arrays too.
        const Range searched = part == parts.front() ? task.statement.tokens : part;
        for (const size_t token : findAlong(code, searched, "threadIdx", 0)) {
            const bool isFactor =
                code[token - 1] == "*" || code[token + 3] == "*" || code[token - 1] == "-";
            edits = edits + replace(code, {token, token + 3},
                                    isFactor ? "(" + numberInGrid(0) + ")" : numberInGrid(0));
        }
        if (!edits.empty()) {
            task.propose("Count the blocks into the index", edits);
            return;
        }
    }
}

void mendLoopStep(Task& task) {
    const Code& code = task.code;
    const Statement* loop = task.statement.loop();
    for (const size_t mark : code.find(loop != nullptr ? loop->tokens : Range(), "+=")) {
        if (code.isName(mark - 1) && code.has(loop->head, code[mark - 1])) {
            const size_t end =
                loop->head.holds(mark) ? loop->head.end : code.statementAt(mark)->tokens.end - 1;
            task.propose("Step by all the grid's threads",
                         replace(code, {mark + 1, end}, "blockDim.x * gridDim.x"));
        }
    }
}

void mendStride(Task& task) {
    const Code& code = task.code;
    const Remedy& remedy = task.remedy;
    const Lines wrong = namesFor(code, remedy.extents.at(0), remedy.numbers);
    for (const Range part : indexExpansion(task)) {
        for (size_t token = part.first; token < part.end; ++token) {
            if (std::ranges::count(wrong, code[token]) == 0 ||
                (code[token - 1] != "*" && code[token + 1] != "*")) {
                continue;
            }
            for (const std::string& right : namesFor(code, remedy.extents.at(1), remedy.numbers)) {
                task.propose(format("Take {} for the length of a row", right),
                             replace(code, {token, token + 1}, right));
            }
        }
    }
}

}  // namespace warplens::fixes
