// Edits to a variable's first value, its width and its last value.
#include "engine/fixes/task.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

using fmt::format;
using Kind = Statement::Kind;

/// Only for a sum is 0 known to be the right start.
bool addsTo(const Code& code, Range statement, std::string_view name) {
    const std::vector<size_t> uses = code.find(statement, name);
    if (uses.empty()) {
        return false;
    }
    const size_t own = uses.front();
    const size_t next = code.pastSubscripts(own);
    if (uses.size() == 2 && next == own + 1) {
        return code[next] == "=" && uses[1] == next + 1 && code[next + 2] == "+";
    }
    const size_t opener = own - (code[own - 1] == "&" ? 2 : 1);
    return uses.size() == 1 && (code[next] == "+=" || code[next] == "++" || code[own - 1] == "++" ||
                                code[opener - 1].starts_with("atomicAdd"));
}

}  // namespace

void startAtZero(Task& task) {
    const Code& code = task.code;
    const std::string& name = task.remedy.subject;
    if (task.statement.kind != Kind::Simple || !addsTo(code, task.statement.tokens, name)) {
        return;
    }
    // Any other mention before the sum may be an attempt to set it, which is then the mistake.
    const std::vector<size_t> earlier =
        code.find({task.statement.body()->tokens.first, task.statement.tokens.first}, name);
    if (earlier.size() != 1) {
        return;
    }
    const size_t declared = earlier.front();
    const Statement& declaration = *code.statementAt(declared);
    const std::string label = format("Start {} at 0", name);
    const size_t close = code.partner(declared + 1);
    if (!code.has(declaration.tokens, "__shared__")) {
        task.propose(label, append(code, {declared, declared + 1}, " = 0"));
    } else if (code[declared + 1] != "[") {
        task.propose(label, insertAfter(code, declaration,
                                        {format("if (threadIdx.x == 0) {} = 0;", name),
                                         "__syncthreads();"}));
    } else if (close > declared + 2 && code[close + 1] != "[") {
        task.propose(
            label,
            insertAfter(code, declaration,
                        {format("for (int k = threadIdx.x; k < {}; k += blockDim.x) {}[k] = 0;",
                                code.text(code.inside(declared + 1)), name),
                         "__syncthreads();"}));
    }
}

void widenProduct(Task& task) {
    const Code& code = task.code;
    if (code[task.token] != "*") {
        return;
    }
    const char* label = "Multiply in 64 bits";
    const Edits cast = replace(code, {task.token + 1, task.token + 2},
                               format("(long long){}", code[task.token + 1]));
    task.propose(label, cast);
    // The result may not fit its variable either.
    const size_t type =
        task.statement.tokens.first + (code[task.statement.tokens.first] == "const" ? 1 : 0);
    if (code[type] == "int") {
        task.propose(label, replace(code, {type, type + 1}, "long long") + cast);
    }
}

void endLoopAtZero(Task& task) {
    const Code& code = task.code;
    const Statement* loop = task.statement.loop();
    for (const size_t mark : code.find(loop != nullptr ? loop->head : Range(), ">=")) {
        const auto isDivided = [&](size_t use) {
            return code[use + 1] == "/=" || code[use + 1] == ">>=" ||
                   (code[use - 1] == "=" && (code[use + 1] == "/" || code[use + 1] == ">>"));
        };
        if (code[mark + 1] == "0" &&
            std::ranges::any_of(code.find(loop->tokens, code[mark - 1]), isDivided)) {
            task.propose(format("Stop once {} is 0", code[mark - 1]),
                         replace(code, {mark, mark + 1}, ">"));
        }
    }
}

}  // namespace warplens::fixes
