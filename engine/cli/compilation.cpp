#include "engine/cli/compilation.h"

#include "engine/cli/policy.h"
#include "engine/frontend/toolkit.h"
#include "engine/passes/prepare.h"
#include "engine/runtime/run.h"
#include "engine/sandbox/confinement.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

#include <fmt/format.h>

namespace warplens {
namespace {

/// The parts of a request that the compiler reads.
std::string keyOf(const Request& request) {
    Request read;
    read.sources = request.sources;
    read.includeDirs = request.includeDirs;
    read.defines = request.defines;
    read.standard = request.standard;
    read.arch = request.arch;
    read.kernel = request.kernel;
    read.constants = request.constants;
    read.referenceKernel = request.referenceKernel;
    read.wantsSmall = request.wantsSmall;
    read.unconfined = request.unconfined;
    read.readable = request.readable;
    read.hidden = request.hidden;
    return encodeFrame(read);
}

[[noreturn]] void translate(const Request& request, Side side, int descriptor) {
    confineCompiler(request);
    llvm::LLVMContext context;
    Translation translation;
    const std::unique_ptr<llvm::Module> module = compile(request, side, context, translation);
    if (module != nullptr && side == Side::Device) {
        prepareDevice(*module, translation);
    } else if (module != nullptr) {
        prepareHost(*module, request, translation, isProvided);
    }
    writeAll(descriptor, encodeFrame(translation));
    std::_Exit(0);
}

}  // namespace

Compilation::Compilation(const Request& request)
    : key(keyOf(request)), mostBytes(limits::compileBytes(request)) {
    if (const auto problem = request.unconfined ? std::nullopt : sandboxProblem()) {
        outcome.status = Status::Unsupported;
        outcome.lack = wire::Lack::Sandbox;
        outcome.reason = *problem + " So nothing was run.";
        isOver = true;
        return;
    }
    if (toolkitFolder().empty()) {
        outcome.lack = wire::Lack::Toolkit;
    }
    const auto begin = [&](Part& part, Side side) {
        part.child.emplace(Child::Streams::Captured,
                           [&](int descriptor) { translate(request, side, descriptor); });
    };
    if (request.kernel.empty()) {
        begin(hostSide, Side::Host);
    }
    begin(deviceSide, Side::Device);
}

bool Compilation::serves(const Request& request) const {
    // A failure may be mended by a file that is not there yet.
    if (key != keyOf(request) || (isOver && outcome.status != Status::Running)) {
        return false;
    }
    const auto hasChanged = [&](const std::string& file) {
        std::error_code ignored;
        return std::ranges::count(request.sources, file, &SourceFile::path) == 0 &&
               std::filesystem::last_write_time(file, ignored) >= startOnDisk;
    };
    return std::ranges::none_of(deviceSide.translation.userFiles, hasChanged) &&
           std::ranges::none_of(hostSide.translation.userFiles, hasChanged);
}

void Compilation::addPipes(std::vector<Pipe*>& pipes) {
    for (Part* part : {&deviceSide, &hostSide}) {
        if (part->child) {
            part->child->addPipes(pipes);
        }
    }
}

const Translation* Compilation::host() const {
    return device().loneSymbol.empty() ? &hostSide.translation : nullptr;
}

void Compilation::receive(Part& part) {
    if (!part.child) {
        return;
    }
    Child& child = *part.child;
    std::ignore = child.output.take();
    part.reader.append(child.messages.take());
    if (std::optional<Translation> translation = part.reader.next<Translation>()) {
        part.translation = std::move(*translation);
    } else if (!child.messages.isOpen()) {
        part.translation.status = Status::Crashed;
        outcome.reason = fmt::format("The compiler failed on this source ({}).", child.reap());
    } else if (const auto excess = part.watch.excessOfCompiler(child, mostBytes)) {
        part.translation.status = Status::Stopped;
        outcome.reason = *excess;
    } else {
        return;
    }
    part.child.reset();
}

bool Compilation::advance() {
    if (isOver) {
        return true;
    }
    receive(deviceSide);
    receive(hostSide);
    if (!deviceSide.child && (device().status != Status::Running || host() == nullptr)) {
        hostSide.child.reset();
    }
    if (!deviceSide.child && !hostSide.child) {
        conclude();
    }
    return isOver;
}

void Compilation::conclude() {
    isOver = true;
    outcome.status = device().status;
    outcome.findings = device().findings;
    if (outcome.status == Status::Running && host() != nullptr) {
        outcome.status = host()->status;
        outcome.findings.insert(outcome.findings.begin(), host()->findings.begin(),
                                host()->findings.end());
    }
    if (outcome.status == Status::CompileError) {
        std::ranges::for_each(outcome.findings, explainRefusal);
    }
}

}  // namespace warplens
