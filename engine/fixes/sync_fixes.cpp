// Barriers, atomics and the host's waits.
#include "engine/fixes/task.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

using fmt::format;
using Kind = Statement::Kind;

/// A barrier or wait that stands in a comment is the likeliest to be meant.
void switchOn(Task& task, SyncKind kind, Range where) {
    const Code& code = task.code;
    for (const SyncPoint& point : task.outline.syncPoints) {
        const size_t offset = point.toggle.empty() ? 0 : point.toggle.front().offset;
        if (point.kind == kind && !point.on && offset > code.tokens[where.first].offset &&
            offset < code.tokens[where.end - 1].offset) {
            task.propose(format("Bring back the {} of line {}", point.text, point.line),
                         point.toggle);
        }
    }
}

/// The innermost statement around both; null where they are in two functions.
const Statement* around(const Statement& one, size_t other) {
    const Statement* common = &one;
    while (common != nullptr && !common->tokens.holds(other)) {
        common = common->parent;
    }
    return common;
}

/// The if with no else whose body the statement is, where threads part at it.
const Statement* partingIf(const Code& code, const Statement& body) {
    const Statement* owner = body.parent;
    return owner != nullptr && owner->kind == Kind::If && owner->children.size() == 1 &&
                   dependsOn(code, owner->head, "threadIdx")
               ? owner
               : nullptr;
}

bool isBarrier(const Code& code, const Statement& statement) {
    return code[statement.tokens.first] == "__syncthreads";
}

/// Asked a second time, the if could then go the other way.
bool changesItsCondition(const Code& code, const Statement& test) {
    static constexpr auto stores = std::to_array<std::string_view>(
        {"=", "+=", "-=", "*=", "/=", "|=", "&=", "^=", "<<=", ">>=", "++", "--"});
    for (size_t token = test.head.first; token < test.tokens.end; ++token) {
        const size_t next = code.pastSubscripts(token);
        const bool isStored = std::ranges::count(stores, code[next]) != 0 ||
                              code[token - 1] == "++" || code[token - 1] == "--";
        if (isStored && code.isName(token) && code.has(test.head, code[token])) {
            return true;
        }
    }
    return false;
}

Edits atLoopEnd(const Code& code, Place place, const std::string& barrier) {
    const Statement* own = code.statementAt(code.tokenAt(place));
    const Statement* loop = own != nullptr ? own->loop() : nullptr;
    if (loop == nullptr || loop->children.empty()) {
        return {};
    }
    const Statement& body = *loop->children.front();
    return insertAfter(
        code, body.hasBraces() && !body.children.empty() ? *body.children.back() : body, {barrier});
}

/// "m = max(m, v)" and "if (v > m) m = v".
void makeExtremeAtomic(Task& task) {
    const Code& code = task.code;
    const Statement& own = task.statement;
    const std::vector<Range> sides = code.split({own.tokens.first, own.tokens.end - 1}, {"="});
    if (sides.size() != 2) {
        return;
    }
    const std::string target = code.text(sides[0]);
    const auto propose = [&](const Statement& whole, bool isMax, Range value) {
        const char* function = isMax ? "atomicMax" : "atomicMin";
        task.propose(format("Update it with {}", function),
                     replace(code, whole,
                             {format("{}({}, {});", function,
                                     target[0] == '*' ? target.substr(1) : "&" + target,
                                     code.text(value))}));
    };
    for (const Call& call : code.callsIn(sides[1])) {
        const std::string_view name = code[call.name];
        if ((name == "max" || name == "min") && call.arguments.size() == 2 &&
            call.name == sides[1].first && call.arguments[1].end + 1 == sides[1].end) {
            propose(own, name == "max",
                    call.arguments[code.text(call.arguments[0]) == target ? 1 : 0]);
        }
    }
    const Statement* test = own.parent->kind == Kind::Block && own.parent->children.size() == 1
                                ? own.parent->parent
                                : own.parent;
    const std::vector<Range> compared = code.split(test->head, {"<", ">", "<=", ">="});
    for (size_t side = 0; side < 2 && compared.size() == 2 && test->children.size() == 1; ++side) {
        if (test->kind == Kind::If && code.text(compared[side]) == target &&
            code.text(compared[1 - side]) == code.text(sides[1])) {
            propose(*test, code[compared[0].end].starts_with('<') == (side == 0), sides[1]);
        }
    }
}

void addWait(Task& task, const std::string& label, const std::string& wait) {
    const Code& code = task.code;
    const size_t use = code.tokenAt(task.remedy.other);
    const Statement* common = task.remedy.other.line != 0 ? around(task.statement, use) : nullptr;
    switchOn(task, SyncKind::HostWait, task.statement.body()->tokens);
    if (common != nullptr && common->hasBraces() && common->childAt(use) != nullptr) {
        task.propose(label, insertBefore(code, *common->childAt(use), {wait}));
    } else if (task.statement.kind == Kind::Simple) {
        task.propose(label, insertAfter(code, task.statement, {wait}));
    }
}

}  // namespace

void makeAtomic(Task& task) {
    for (const SyncPoint& point : task.outline.syncPoints) {
        if (point.kind == SyncKind::Update && !point.on && point.line == task.remedy.place.line) {
            task.propose("Make the update atomic", point.toggle);
        }
    }
    if (task.statement.kind == Kind::Simple) {
        makeExtremeAtomic(task);
    }
}

void splitStatement(Task& task) {
    const Code& code = task.code;
    const Statement& own = task.statement;
    const std::vector<Range> sides = code.split({own.tokens.first, own.tokens.end - 1},
                                                {"=", "+=", "-=", "*=", "|=", "&=", "^="});
    if (own.kind != Kind::Simple || sides.size() != 2) {
        return;
    }
    const bool isAlone = own.parent->kind == Kind::Block && own.parent->children.size() == 1;
    const Statement* test = partingIf(code, isAlone ? *own.parent : own);
    const std::string condition = test != nullptr ? format("if ({}) ", code.text(test->head)) : "";
    const std::string& type = task.remedy.subject;
    const std::string name = format("read{}", task.remedy.place.line);
    const std::string barrier = task.remedy.name + "();";
    Lines lines{test != nullptr ? format("{} {}{{}};", type, name)
                                : format("{} {} = {};", type, name, code.text(sides[1]))};
    if (test != nullptr) {
        lines.push_back(format("{}{} = {};", condition, name, code.text(sides[1])));
    }
    // What is in a variable has been read already.
    const bool isRead = sides[1].size() == 1;
    lines.resize(isRead ? 0 : lines.size());
    lines.push_back(barrier);
    lines.push_back(format("{}{} {} {};", condition, code.text(sides[0]), code[sides[0].end],
                           isRead ? code.text(sides[1]) : name));
    const Statement& whole = test != nullptr ? *test : own;
    if (code[whole.tokens.end] != task.remedy.name) {
        lines.push_back(barrier);
    }
    task.propose(format("Part the read from the write with {}()", task.remedy.name),
                 replace(code, whole, lines));
}

void addBarrier(Task& task) {
    const Code& code = task.code;
    const size_t second = code.tokenAt(task.remedy.other);
    const Statement* common = around(task.statement, second);
    if (task.remedy.other.line == 0 || common == nullptr || !common->hasBraces() ||
        common->childAt(task.token) == nullptr || second <= task.token) {
        return;
    }
    const std::string barrier = task.remedy.name + "();";
    const Statement& first = *common->childAt(task.token);
    Edits edits;
    if (const Statement* test = partingIf(code, *common)) {
        // All threads have to pass it, so the if is closed before it and opened again.
        if (changesItsCondition(code, *test)) {
            return;
        }
        edits = reopen(code, *test, first, barrier);
    } else {
        edits = insertAfter(code, first, {barrier});
    }
    if (task.remedy.loop.line == 0) {
        switchOn(task, SyncKind::Barrier, {task.token, second + 1});
        task.propose(format("Add {}() between the two", task.remedy.name), edits);
        const Statement& later = *common->childAt(second);
        if (later.tokens.first != first.tokens.end && partingIf(code, *common) == nullptr) {
            task.propose(format("Add {}() before the second", task.remedy.name),
                         insertBefore(code, later, {barrier}));
        }
    } else {
        task.propose(format("Add {}() twice", task.remedy.name),
                     edits + atLoopEnd(code, task.remedy.loop, barrier));
    }
}

void addLoopBarrier(Task& task) {
    switchOn(task, SyncKind::Barrier, task.statement.tokens);
    if (Edits edits = atLoopEnd(task.code, task.remedy.place, task.remedy.name + "();");
        !edits.empty()) {
        task.propose(format("End each round with {}()", task.remedy.name), std::move(edits));
    }
}

void takeBarrierOut(Task& task) {
    const Code& code = task.code;
    const Statement* block = task.statement.parent;
    const Statement* test = block != nullptr ? block->parent : nullptr;
    if (!isBarrier(code, task.statement) || test == nullptr || code[test->tokens.first] != "if" ||
        changesItsCondition(code, *test)) {
        return;
    }
    if (Edits edits = splitAt(code, *test, isBarrier); !edits.empty()) {
        task.propose("Take the barrier out of the if", std::move(edits));
    }
}

void addHostWait(Task& task) {
    addWait(task, "Wait for the GPU first", "cudaDeviceSynchronize();");
}

void addStreamWait(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> launch = code.launchAt(task.remedy.place);
    const std::optional<Call> copy = code.callAt(
        task.remedy.place, [](std::string_view name) { return name.ends_with("Async"); });
    std::string stream = "0";
    if (launch && launch->sizes.size() == 4) {
        stream = code.text(launch->sizes.back());
    } else if (copy && !code[copy->arguments.back().first].starts_with("cudaMemcpy")) {
        stream = code.text(copy->arguments.back());
    }
    addWait(task, "Wait for the other stream first", format("cudaStreamSynchronize({});", stream));
}

}  // namespace warplens::fixes
