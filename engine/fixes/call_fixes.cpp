// Edits to the calls that allocate, copy and free.
#include "engine/fixes/task.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

using fmt::format;
using Kind = Statement::Kind;

/// Which argument of a function counts bytes.
std::optional<size_t> sizeArgument(std::string_view function) {
    static constexpr auto all =
        std::to_array<std::pair<std::string_view, size_t>>({{"cudaMalloc", 1},
                                                            {"cudaMallocManaged", 1},
                                                            {"cudaMallocHost", 1},
                                                            {"cudaHostAlloc", 1},
                                                            {"cudaMallocAsync", 1},
                                                            {"cudaMemcpy", 2},
                                                            {"cudaMemcpyAsync", 2},
                                                            {"cudaMemcpyToSymbol", 2},
                                                            {"cudaMemcpyFromSymbol", 2},
                                                            {"cudaMemset", 2},
                                                            {"cudaMemsetAsync", 2},
                                                            {"malloc", 0},
                                                            {"memcpy", 2},
                                                            {"memset", 2}});
    const auto* found =
        std::ranges::find(all, function, &std::pair<std::string_view, size_t>::first);
    return found == all.end() ? std::nullopt : std::optional(found->second);
}

/// Empty for a call that takes no size.
Range bytesOf(const Code& code, const Call& call) {
    const size_t place = sizeArgument(code[call.name]).value_or(SIZE_MAX);
    return place < call.arguments.size() ? call.arguments[place] : Range();
}

std::string elementOf(const Code& code, const Call& call) {
    if (code[call.name] != "malloc") {
        return elementOf(code, call.arguments.front());
    }
    const size_t close = call.name - 1;
    return code[close] == ")" && code[close - 1] == "*"
               ? code.text({code.partner(close) + 1, close - 1})
               : std::string();
}

bool isCopy(std::string_view function) {
    return function.starts_with("cudaMemcpy");
}

/// What a statement frees; empty where it does not.
Range freedBy(const Code& code, const Statement& statement) {
    const Range all = statement.tokens;
    if (code[all.first] == "delete") {
        return {all.first + (code[all.first + 1] == "[" ? 3 : 1), all.end - 1};
    }
    for (const Call& call : code.callsIn(statement.kind == Kind::Simple ? all : Range())) {
        if (code[call.name] == "free" || code[call.name].starts_with("cudaFree")) {
            return call.arguments.front();
        }
    }
    return {};
}

/// Of the statements of `block`, the last one that has the word; null for none.
const Statement* lastWith(const Code& code, const Statement& block, std::string_view word) {
    const std::vector<size_t> uses = code.find(block.tokens, word);
    return uses.empty() ? nullptr : block.childAt(uses.back());
}

/// The block in which the variable that a token names is declared, or else the function's body.
const Statement& scopeOf(const Code& code, size_t name) {
    const Statement* body = code.statementAt(name)->body();
    const Statement* first = code.statementAt(code.find(body->tokens, code[name]).front());
    const bool declares =
        first->kind == Kind::Simple && code.isName(first->tokens.first) &&
        (code[first->tokens.first + 1] == "*" || code.isName(first->tokens.first + 1));
    return declares && first->parent->hasBraces() && first->parent->tokens.holds(name)
               ? *first->parent
               : *body;
}

}  // namespace

void mendByteCount(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> own = code.callAt(
        task.remedy.place, [](std::string_view name) { return sizeArgument(name).has_value(); });
    const Range bytes = own ? bytesOf(code, *own) : Range();
    if (!own || bytes.size() == 0) {
        return;
    }
    const std::string element = task.remedy.name.empty() ? elementOf(code, *own) : task.remedy.name;
    for (const Range part : expansionOf(code, bytes)) {
        for (const size_t word : code.find(part, "sizeof")) {
            if (code[word + 1] == "(" && code.text(code.inside(word + 1)) != element) {
                task.propose(format("Take the size of {}", element),
                             replace(code, code.inside(word + 1), element));
            }
            return;
        }
    }
    // The calls that are given the same count have the same mistake.
    const Range function = task.statement.body()->tokens;
    Edits all;
    size_t callCount = 0;
    for (const Call& call : code.callsIn(function)) {
        const Range other = bytesOf(code, call);
        const std::string type = code.text(other) == code.text(bytes) ? elementOf(code, call) : "";
        if (!type.empty() && !type.ends_with("char")) {
            all = all + replace(code, other, format("{} * sizeof({})", code.factor(other), type));
            ++callCount;
        }
    }
    const std::optional<Definition> variable =
        bytes.size() == 1 ? definitionOf(code, bytes.first) : std::nullopt;
    const char* label = "Count bytes, not elements";
    if (variable && function.holds(variable->name) &&
        code.find(function, code[bytes.first]).size() == callCount + 1) {
        task.propose(label,
                     replace(code, variable->value,
                             format("{} * sizeof({})", code.factor(variable->value), element)));
    } else if (callCount > 1) {
        task.propose(label, all);
    }
    task.propose(label,
                 replace(code, bytes, format("{} * sizeof({})", code.factor(bytes), element)));
}

void mendPitch(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> call = code.callAt(
        task.remedy.place, [](std::string_view name) { return name.starts_with("cudaMem"); });
    const size_t place = task.remedy.axes.at(0);
    if (call && place < call->arguments.size()) {
        const Range pitch = call->arguments[place];
        task.propose("Give the pitch in bytes",
                     replace(code, pitch,
                             format("{} * sizeof({})", code.factor(pitch),
                                    elementOf(code, call->arguments[place - 1]))));
    }
}

void mendDirection(Task& task) {
    for (const Range argument :
         task.code.callAt(task.remedy.place, isCopy).value_or(Call()).arguments) {
        if (isCopy(task.code[argument.first])) {
            task.propose("Give the direction that the pointers have",
                         replace(task.code, argument, task.remedy.name));
        }
    }
}

void swapEnds(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> call = code.callAt(task.remedy.place, [](std::string_view name) {
        return name == "cudaMemcpy" || name == "cudaMemcpyAsync";
    });
    if (call && call->arguments.size() > 2) {
        const std::vector<Range>& ends = call->arguments;
        task.propose("Put the destination first", replace(code, ends[0], code.text(ends[1])) +
                                                      replace(code, ends[1], code.text(ends[0])));
    }
}

void freeRightWay(Task& task) {
    const std::string pointer = task.code.text(freedBy(task.code, task.statement));
    const std::string& way = task.remedy.name;
    if (!pointer.empty()) {
        task.propose(format("Free it with {}", way),
                     replace(task.code, task.statement,
                             {way.starts_with("delete") ? format("{} {};", way, pointer)
                                                        : format("{}({});", way, pointer)}));
    }
}

void freeLater(Task& task) {
    const Code& code = task.code;
    const Statement& own = task.statement;
    const Range pointer = freedBy(code, own);
    if (pointer.size() == 0 || variableIn(code, pointer) == pointer.end) {
        return;
    }
    const size_t name = variableIn(code, pointer);
    const Statement& scope = scopeOf(code, name);
    const Statement* last = lastWith(code, scope, code[name]);
    // The late use may go through another variable.
    if (const Statement* use = scope.childAt(code.tokenAt(task.remedy.other));
        use != nullptr && last != nullptr && use->tokens.first > last->tokens.first) {
        last = use;
    }
    if (last != nullptr && last != &own && code[last->tokens.first] != "return") {
        task.propose("Free it after its last use",
                     remove(code, own) + insertAfter(code, *last, {code.text(own.tokens)}));
    }
}

void addFree(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> call = code.callAt(
        task.remedy.place, [](std::string_view name) { return name.starts_with("cudaMalloc"); });
    const Range pointer = call ? call->arguments.front() : Range();
    const size_t name = variableIn(code, pointer);
    if (name + 1 != pointer.end || code[name - 1] != "&") {
        return;
    }
    const Lines release{format("cudaFree({});", code[name])};
    for (const Statement* block : {task.statement.parent, &scopeOf(code, name)}) {
        const Statement* last = block != nullptr ? lastWith(code, *block, code[name]) : nullptr;
        if (last != nullptr && last != &task.statement && code[last->tokens.first] != "return") {
            task.propose("Free it after its last use", insertAfter(code, *last, release));
        }
    }
}

void nameSymbol(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> call = code.callAt(task.remedy.place, [](std::string_view name) {
        return name.starts_with("cuda") && name.find("Symbol") != std::string_view::npos;
    });
    if (!call || call->arguments.size() < 2) {
        return;
    }
    const Range symbol = call->arguments[code[call->name].starts_with("cudaMemcpyTo") ? 0 : 1];
    const std::string text = code.text(symbol);
    if (text.starts_with('"')) {
        task.propose("Name the variable without quotes",
                     replace(code, symbol, text.substr(1, text.size() - 2)));
    } else if (code.has(symbol, "&")) {
        task.propose("Name the variable without &",
                     replace(code, symbol, std::string(code[variableIn(code, symbol)])));
    }
}

}  // namespace warplens::fixes
