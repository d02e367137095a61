#include "engine/cli/check.h"

#include "engine/cli/job.h"
#include "engine/cli/json_report.h"
#include "engine/cli/limits.h"
#include "engine/cli/text_report.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <unistd.h>

namespace warplens {
namespace {

enum ExitStatus : uint8_t { Clean, Mistaken, Refused, Unfinished };

volatile std::sig_atomic_t interrupted = 0;

Report refusal(std::string message) {
    Report report;
    report.status = Status::BadUsage;
    Finding& finding = report.findings.emplace_back();
    finding.kind = "usage";
    finding.severity = Severity::Error;
    finding.message = std::move(message);
    return report;
}

Outcome run(const Invocation& invocation) {
    Outcome outcome;
    if (invocation.problem) {
        outcome.report = refusal(*invocation.problem);
        return outcome;
    }
    if (invocation.wantsGpu) {
        outcome.report.status = Status::Unsupported;
        outcome.report.reason = "This version runs kernels on its emulator only.";
        return outcome;
    }
    // The children inherit this, and so live to say what they have found.
    std::signal(SIGINT, [](int) { interrupted = 1; });
    Job job(invocation.request, std::make_shared<Compilation>(invocation.request),
            Child::Streams::Inherited, [&](Answer answer) {
                if (Report* report = answer.body.AsReport()) {
                    outcome.report = std::move(*report);
                } else if (LoneSetup* setup = answer.body.AsLoneSetup()) {
                    outcome.setup = std::move(*setup);
                }
            });
    while (!job.advance()) {
        std::vector<Pipe*> pipes;
        job.addPipes(pipes);
        Pipe::await(pipes, limits::watchMilliseconds);
        if (interrupted != 0) {
            job.stop("The run was interrupted.");
        }
    }
    return outcome;
}

ExitStatus statusOf(const Report& report) {
    if (report.status == Status::CompileError || report.status == Status::BadUsage) {
        return Refused;
    }
    if (std::ranges::count(report.findings, Severity::Error, &Finding::severity) != 0) {
        return Mistaken;
    }
    return report.status == Status::Finished ? Clean : Unfinished;
}

}  // namespace

int check(const Invocation& invocation) {
    const Outcome outcome = run(invocation);
    const bool coloured = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    writeAll(STDERR_FILENO, textReport(outcome, invocation.request.sources, coloured));
    if (!invocation.jsonPath.empty()) {
        std::ofstream file(invocation.jsonPath);
        if (!(file << jsonReport(outcome.report) << std::flush)) {
            const std::string why = std::strerror(errno);
            const Outcome failure{refusal("cannot write " + invocation.jsonPath + ": " + why)};
            writeAll(STDERR_FILENO, textReport(failure, {}, coloured));
            return Refused;
        }
    }
    return statusOf(outcome.report);
}

}  // namespace warplens
