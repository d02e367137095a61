// Edits that give a kernel, or the host, a pointer that it can follow.
#include "engine/fixes/task.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

using fmt::format;

/// Without a cast in front.
Range bare(const Code& code, Range argument) {
    const bool isCast =
        code[argument.first] == "(" && code.partner(argument.first) + 1 < argument.end;
    return isCast ? Range{code.partner(argument.first) + 1, argument.end} : argument;
}

}  // namespace

void reachOtherGpu(Task& task) {
    const Code& code = task.code;
    const int64_t owner = task.remedy.extents.at(0);
    // Where the thread has chosen its GPU, that is where the kernel is meant to run.
    const std::vector<size_t> choices =
        code.find({task.statement.body()->tokens.first, task.token}, "cudaSetDevice");
    if (choices.empty()) {
        task.propose("Choose the GPU that has the memory",
                     insertBefore(code, task.statement, {format("cudaSetDevice({});", owner)}));
    } else {
        task.propose("Let this GPU reach the other's memory",
                     insertAfter(code, *code.statementAt(choices.back()),
                                 {format("cudaDeviceEnablePeerAccess({}, 0);", owner)}));
    }
}

void passDeviceCopy(Task& task) {
    const Code& code = task.code;
    const std::vector<Range> arguments =
        code.launchAt(task.remedy.place).value_or(Call()).arguments;
    Edits edits;
    for (const Range argument : arguments) {
        std::string twin;
        for (const Call& copy : code.callsIn({task.statement.body()->tokens.first, task.token})) {
            if (code[copy.name].starts_with("cudaMemcpy") && copy.arguments.size() > 3 &&
                code[copy.arguments[3].first] == "cudaMemcpyHostToDevice" &&
                code.text(bare(code, copy.arguments[1])) == code.text(argument)) {
                twin = code.text(bare(code, copy.arguments[0]));
            }
        }
        edits = twin.empty() ? edits : edits + replace(code, argument, twin);
    }
    if (!edits.empty()) {
        task.propose("Pass the copy that is on the GPU", edits);
    }
}

void passByReference(Task& task) {
    const Code& code = task.code;
    for (const Call& call : code.callsIn({0, code.tokens.size()})) {
        const Statement* statement =
            code[call.name].starts_with("cudaMalloc") ? code.statementAt(call.name) : nullptr;
        const Range result = bare(code, call.arguments.front());
        if (statement == nullptr || result.size() != 2 || code[result.first] != "&") {
            continue;
        }
        for (const size_t parameter : code.find(statement->body()->head, code[result.first + 1])) {
            if (code[parameter - 1] == "*") {
                task.propose(format("Take {} by reference, so that the caller gets the address",
                                    code[parameter]),
                             append(code, {parameter - 1, parameter}, "&"));
            }
        }
    }
}

void makeManaged(Task& task) {
    const Code& code = task.code;
    if (const std::optional<Call> call = code.callAt(
            task.remedy.place, [](std::string_view name) { return name == "cudaMalloc"; })) {
        task.propose("Allocate memory that both sides reach",
                     replace(code, {call->name, call->name + 1}, "cudaMallocManaged"));
    }
}

}  // namespace warplens::fixes
