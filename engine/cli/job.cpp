#include "engine/cli/job.h"

#include "engine/cli/policy.h"
#include "engine/runtime/run.h"

#include <fmt/format.h>

#include <csignal>

namespace warplens {
namespace {

/// Of what is captured, for a window or a saved run.
constexpr size_t mostShownOutput = size_t{1} << 20;

bool isMistake(const Finding& finding) {
    return finding.severity != Severity::Note;
}

bool lacksFile(const Finding& finding) {
    return !finding.deniedPath.empty();
}

/// The program can write to its process's pipe, so a report is not taken on trust.
void expectSound(const Report& report) {
    if (report.status > Status::Unsupported ||
        std::ranges::any_of(report.findings, [](const Finding& finding) {
            return finding.severity > Severity::Error;
        })) {
        throw std::runtime_error("a damaged report arrived");
    }
}

}  // namespace

Job::Job(Request asked, std::shared_ptr<Compilation> code, Surroundings around, Listener listener)
    : request(std::move(asked)), compilation(std::move(code)), surroundings(around),
      tell(std::move(listener)) {}

void Job::addPipes(std::vector<Pipe*>& pipes) {
    compilation->addPipes(pipes);
    if (child) {
        child->addPipes(pipes);
    } else if (baseline) {
        baseline->addPipes(pipes);
    }
}

bool Job::advance() {
    if (isOver) {
        return true;
    }
    if (child) {
        receive();
    } else if (stopReason) {
        if (report.status == Status::Running) {
            report.status = Status::Stopped;
            report.reason = *stopReason;
        }
        finish();
    } else if (baseline) {
        if (baseline->advance()) {
            finish();
        }
    } else if (compilation->advance()) {
        begin();
    }
    return isOver;
}

void Job::stop(std::string why) {
    if (stopReason) {
        return;
    }
    stopReason = std::move(why);
    deadline = std::chrono::steady_clock::now() + limits::timeToStop;
    if (child) {
        child->askToStop();
    }
}

void Job::begin() {
    const Translation& device = compilation->device();
    const Status status = compilation->report().status;
    if (request.purpose == Purpose::Run && device.outline != nullptr &&
        status != Status::CompileError) {
        give(*device.outline);
    }
    if (status != Status::Running) {
        report.status = status;
        report.reason = compilation->report().reason;
        report.lack = compilation->report().lack;
        finish();
        return;
    }
    constexpr double longestTimeout = 1e9;
    deadline = std::chrono::steady_clock::now() +
               std::chrono::duration_cast<Time::duration>(
                   std::chrono::duration<double>(std::min(request.timeoutSeconds, longestTimeout)));
    scratch = std::make_shared<ScratchFolder>();
    child = std::make_unique<Child>(surroundings.streams,
                                    [this](int descriptor) { runInChild(descriptor); });
}

void Job::runInChild(int descriptor) const {
    std::signal(SIGPIPE, SIG_DFL);
    if (!request.input.empty()) {
        feedInput(request.input);
    }
    const std::filesystem::path own = ownFolder(request);
    confineRun(request, scratch->path());
    if (std::error_code ignored; surroundings.startsBesideSource) {
        std::filesystem::current_path(own.empty() ? scratch->path() : own, ignored);
    }
    runToEnd(request, compilation->device(), compilation->host(), scratch->path(), descriptor);
}

void Job::receive() {
    passOutput();
    const std::string bytes = child->messages.take();
    reader.append(bytes);
    pendingBytes += bytes.size();
    try {
        while (std::optional<Answer> answer = reader.next<Answer>()) {
            pendingBytes = 0;
            if (Report* latest = answer->body.AsReport()) {
                expectSound(*latest);
                keep(*latest);
                if (report.status != Status::Running || request.purpose != Purpose::Run) {
                    continue;
                }
            }
            tell(std::move(*answer));
        }
    } catch (const std::runtime_error&) {
        child->messages.reset(-1);
    }
    if (report.status != Status::Running || !child->messages.isOpen()) {
        endRun();
    } else {
        enforceLimits();
    }
}

void Job::keep(const Report& latest) {
    const bool isAside = latest.status == Status::Running && !latest.reason.empty();
    const Time now = std::chrono::steady_clock::now();
    if (isAside && !timeLeft && !stopReason) {
        timeLeft = std::exchange(deadline, now + timeAsideLeft) - now;
    } else if (!isAside && timeLeft && !stopReason) {
        timeAsideLeft = std::exchange(deadline, now + *timeLeft) - now;
        timeLeft.reset();
    }
    report = latest;
    if (report.findings.size() > limits::findings) {
        report.findings.resize(limits::findings);
        stop(fmt::format("The limit of {} findings was reached.", limits::findings));
        report.status = report.status == Status::Finished ? Status::Stopped : report.status;
    }
}

bool Job::passOutput() {
    const size_t before = outputBytes;
    passOutput(child->output.take(), false);
    passOutput(child->errors.take(), true);
    return outputBytes != before;
}

void Job::passOutput(std::string text, bool isError) {
    const bool isCaptured = surroundings.streams == Child::Streams::Captured;
    const bool isWanted = request.purpose == Purpose::Run && !isPastOutputLimit() &&
                          (!isCaptured || outputBytes <= mostShownOutput);
    outputBytes += text.size();
    if (isPastOutputLimit()) {
        stop(fmt::format("The output limit of {} MB was reached.", request.outputMegabytes));
    }
    if (text.empty() || !isWanted) {
        return;
    }
    if (isCaptured && outputBytes > mostShownOutput) {
        text += "\n[Only the first megabyte of output is shown.]\n";
    }
    give(Output{.text = std::move(text), .isError = isError});
}

bool Job::isPastOutputLimit() const {
    return outputBytes > uint64_t{request.outputMegabytes} << 20;
}

void Job::enforceLimits() {
    const bool isLate = std::chrono::steady_clock::now() > deadline;
    if (isLate && stopReason) {
        endRun();
    } else if (isLate) {
        stop(timeLeft
                 ? "Compiling for the GPU took too long."
                 : fmt::format("The time limit of {:g} s was reached.", request.timeoutSeconds));
    } else if (const auto excess = watch.excessOfRun(*child, request, *scratch, pendingBytes)) {
        stopReason = excess;
        endRun();
    }
}

void Job::endRun() {
    const std::string ending = child->reap();
    while (!isPastOutputLimit() && passOutput()) {
    }
    child.reset();
    listWrittenFiles();
    if (report.status == Status::Running && !stopReason) {
        report.status = Status::Crashed;
        report.reason = fmt::format("The program's process ended abruptly ({}).", ending);
    } else if (stopReason && (report.status == Status::Running ||
                              report.status == Status::Stopped || isPastOutputLimit())) {
        report.status = Status::Stopped;
        report.reason = *stopReason + (report.reason.empty() ? "" : " ") + report.reason;
    }
    if (report.status == Status::Finished && std::ranges::any_of(report.findings, lacksFile)) {
        report.status = Status::Unsupported;
        report.reason = "The program did not get a file that it asked for.";
    }
    const bool isOverridden = std::ranges::any_of(
        report.launches, [](const Launch& launch) { return launch.shape != launch.writtenShape; });
    // A second run on the user's own terminal would read and print again.
    if (isOverridden && !stopReason && surroundings.streams == Child::Streams::Captured &&
        request.purpose == Purpose::Run && std::ranges::any_of(report.findings, isMistake)) {
        compareWithOwnSizes();
    } else {
        finish();
    }
}

void Job::listWrittenFiles() {
    ScratchFolder::Contents contents = scratch->contents(limits::scratchEntries);
    if (const auto excess = limits::excessOfFiles(contents)) {
        stopReason = excess;
        report.status = Status::Stopped;
        contents.files.clear();
    }
    report.writtenFiles = std::move(contents.files);
    if (report.writtenFiles.empty()) {
        scratch.reset();
    }
    report.scratchFolder = scratch ? scratch->path() : "";
}

void Job::compareWithOwnSizes() {
    Report soFar = report;
    soFar.status = Status::Running;
    give(std::move(soFar));
    Request own = request;
    own.gridSet = own.blockSet = own.sharedSet = own.wantsPicture = false;
    baseline =
        std::make_unique<Job>(std::move(own), compilation, surroundings, [this](Answer answer) {
            const Report* usual = answer.body.AsReport();
            if (usual == nullptr || usual->status != Status::Finished) {
                return;
            }
            for (Finding& finding : report.findings) {
                finding.causedByOverride =
                    std::ranges::none_of(usual->findings, [&](const Finding& other) {
                        return other.kind == finding.kind && other.line == finding.line;
                    });
            }
        });
    baseline->advance();
}

void Job::finish() {
    isOver = true;
    report.runningKernel.clear();
    const std::vector<Finding>& fromCompiler = compilation->report().findings;
    report.findings.insert(report.findings.end(), fromCompiler.begin(), fromCompiler.end());
    if (request.purpose != Purpose::Run) {
        report.findings.clear();
        report.launches.clear();
    }
    give(std::move(report));
}

}  // namespace warplens
