#include "engine/cli/job.h"

#include "engine/cli/limits.h"
#include "engine/runtime/run.h"

#include <fmt/format.h>

namespace warplens {
namespace {

constexpr size_t mostOutput = size_t{1} << 20;

bool isMistake(const Finding& finding) {
    return finding.severity != Severity::Note;
}

}  // namespace

Job::Job(Request asked, std::shared_ptr<Compilation> code, Child::Streams use, Listener listener)
    : request(std::move(asked)), compilation(std::move(code)), streams(use),
      tell(std::move(listener)) {}

void Job::addPipes(std::vector<Pipe*>& pipes) {
    compilation->addPipes(pipes);
    if (child) {
        pipes.insert(pipes.end(), {&child->messages, &child->output});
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
        finish();
        return;
    }
    constexpr double longestTimeout = 1e9;
    deadline = std::chrono::steady_clock::now() +
               std::chrono::duration_cast<Time::duration>(
                   std::chrono::duration<double>(std::min(request.timeoutSeconds, longestTimeout)));
    child = std::make_unique<Child>(streams, [&](int descriptor) {
        runToEnd(request, device, compilation->host(), descriptor);
    });
}

void Job::receive() {
    passOutput(child->output.take());
    reader.append(child->messages.take());
    try {
        while (std::optional<Answer> answer = reader.next<Answer>()) {
            if (Report* latest = answer->body.AsReport()) {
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
        timeLeft = std::exchange(deadline, now + limits::compileTime) - now;
    } else if (!isAside && timeLeft && !stopReason) {
        deadline = now + *timeLeft;
        timeLeft.reset();
    }
    report = latest;
}

void Job::passOutput(std::string text) {
    if (text.empty() || request.purpose != Purpose::Run || outputBytes > mostOutput) {
        return;
    }
    outputBytes += text.size();
    Output output;
    output.text = std::move(text);
    if (outputBytes > mostOutput) {
        output.text += "\n[Only the first megabyte of output is shown.]\n";
    }
    give(std::move(output));
}

void Job::enforceLimits() {
    const bool isLate = std::chrono::steady_clock::now() > deadline;
    if (isLate && stopReason) {
        endRun();
    } else if (isLate) {
        stop(timeLeft
                 ? "Compiling for the GPU took too long."
                 : fmt::format("The time limit of {:g} s was reached.", request.timeoutSeconds));
    } else if (child->residentBytes() > limits::residentBytes()) {
        stopReason = "The run needs more memory than this computer has.";
        endRun();
    }
}

void Job::endRun() {
    const std::string ending = child->reap();
    for (std::string rest = child->output.take(); !rest.empty(); rest = child->output.take()) {
        passOutput(std::move(rest));
    }
    child.reset();
    if (report.status == Status::Running && !stopReason) {
        report.status = Status::Crashed;
        report.reason = fmt::format("The program's process ended abruptly ({}).", ending);
    } else if (stopReason &&
               (report.status == Status::Running || report.status == Status::Stopped)) {
        report.status = Status::Stopped;
        report.reason = *stopReason + (report.reason.empty() ? "" : " ") + report.reason;
    }
    const bool isOverridden = std::ranges::any_of(
        report.launches, [](const Launch& launch) { return launch.shape != launch.writtenShape; });
    // A second run on the user's own terminal would read and print again.
    if (isOverridden && !stopReason && streams == Child::Streams::Captured &&
        request.purpose == Purpose::Run && std::ranges::any_of(report.findings, isMistake)) {
        compareWithOwnSizes();
    } else {
        finish();
    }
}

void Job::compareWithOwnSizes() {
    Report soFar = report;
    soFar.status = Status::Running;
    give(std::move(soFar));
    Request own = request;
    own.gridSet = own.blockSet = own.sharedSet = own.wantsPicture = false;
    baseline = std::make_unique<Job>(std::move(own), compilation, streams, [this](Answer answer) {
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
    const std::vector<Finding>& fromCompiler = compilation->report().findings;
    report.findings.insert(report.findings.end(), fromCompiler.begin(), fromCompiler.end());
    if (request.purpose != Purpose::Run) {
        report.findings.clear();
        report.launches.clear();
    }
    give(std::move(report));
}

}  // namespace warplens
