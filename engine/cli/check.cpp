#include "engine/cli/check.h"

#include "engine/cli/card_finder.h"
#include "engine/cli/carry_out.h"
#include "engine/cli/ending.h"
#include "engine/cli/job.h"
#include "engine/cli/json_report.h"
#include "engine/cli/output_relay.h"
#include "engine/cli/text_report.h"
#include "engine/cli/written_files.h"
#include "engine/frontend/kernel_choice.h"
#include "engine/model/saved_run.h"
#include "engine/runtime/progress_line.h"

#include <csignal>
#include <unistd.h>

namespace warplens {
namespace {

Report refusal(std::string message) {
    return {.status = Status::BadUsage, .findings = {usageError(std::move(message))}};
}

void refuseAfterAll(Report& report, std::string message) {
    report.findings.push_back(usageError(std::move(message)));
    report.status = Status::BadUsage;
}

/// Leaves the files in their scratch folder, unless the command line names another.
void keepWrittenFiles(const Invocation& invocation, ScratchFolder& scratch, Report& report) {
    if (!invocation.keepFolder.empty()) {
        const auto failure = copyFiles(scratch, report.writtenFiles, invocation.keepFolder);
        if (!failure) {
            report.scratchFolder = invocation.keepFolder;
            return;
        }
        refuseAfterAll(report, *failure);
    }
    scratch.keep();
}

void noteMissingTrial(Report& report, const Report& ofTrial) {
    report.status = ofTrial.status == Status::Finished ? Status::Stopped : ofTrial.status;
    report.reason = ofTrial.reason.empty() ? "There is no such launch to repeat."
                                           : "The unchecked runs were left out. " + ofTrial.reason;
}

Outcome run(const Invocation& invocation, SavedRun& saved) {
    Outcome outcome;
    if (invocation.problem) {
        outcome.report = refusal(*invocation.problem);
        return outcome;
    }
    const bool saves = !invocation.savePath.empty();
    Request request = invocation.request;
    request.wantsPicture = request.wantsHostStory = saves;
    // The trial runs the program again, and must come to the same launch.
    request.startTime = invocation.wantsTrial ? std::time(nullptr) : 0;
    aimAtCard(request);
    saved.request = std::make_unique<Request>(request);
    // A saved run is passed around, and a variable may hold a secret.
    saved.request->environment.clear();
    OutputRelay relay;
    ProgressLine progress;
    const auto listen = [&](Answer answer) {
        const Report* report = answer.body.AsReport();
        if (report != nullptr && request.purpose == Purpose::Run) {
            outcome.report = *report;
            progress.show(*report);
        } else if (report != nullptr && !outcome.trial &&
                   outcome.report.status == Status::Finished) {
            noteMissingTrial(outcome.report, *report);
        } else if (const LoneSetup* setup = answer.body.AsLoneSetup()) {
            outcome.setup = *setup;
        } else if (const Trial* trial = answer.body.AsTrial()) {
            outcome.trial = *trial;
        } else if (const Output* output = answer.body.AsOutput()) {
            progress.show({});
            relay.pass(*output);
        }
        const bool isFinal = report != nullptr && report->status != Status::Running;
        if (saves && (request.purpose == Purpose::Run ? report == nullptr || isFinal
                                                      : answer.body.AsTrial() != nullptr)) {
            saved.answers.push_back(std::move(answer));
        }
    };
    // The children inherit this, and so live to say what they have found.
    std::signal(SIGINT, [](int) { interrupted = 1; });
    const auto compilation = std::make_shared<Compilation>(request);
    if (!request.scalars.empty() || !request.arrays.empty()) {
        carryOut(*compilation);
        if (compilation->report().status == Status::Running && compilation->host() != nullptr) {
            return {refusal(
                "--arg and --array are for a kernel that runs alone; name it with --kernel")};
        }
    }
    const auto runWith = [&](Child::Streams streams) {
        Job job(request, compilation, {streams, invocation.grading.isWanted}, listen);
        carryOut(job, [&] {
            if (interrupted != 0 || relay.failure()) {
                job.stop(relay.failure().value_or("The run was interrupted."));
            }
        });
        return job.writtenFiles();
    };
    // The run may write there, and the program with it, so it is not the user's own folder.
    std::optional<ScratchFolder> ptx;
    if (!request.ptxFolder.empty()) {
        request.ptxFolder = ptx.emplace().path();
    }
    if (const auto written = runWith(saves ? Child::Streams::Captured : Child::Streams::Relayed)) {
        keepWrittenFiles(invocation, *written, outcome.report);
    }
    if (const auto failure = ptx ? copyPtx(*ptx, invocation.request.ptxFolder) : std::nullopt) {
        refuseAfterAll(outcome.report, *failure);
    }
    if (relay.failure() && outcome.report.status == Status::Finished) {
        outcome.report.status = Status::Stopped;
        outcome.report.reason = *relay.failure();
    }
    if (Report& report = outcome.report; report.status == Status::Finished &&
                                         request.viewedLaunch != 0 &&
                                         request.viewedLaunch >= report.launchCount) {
        refuseAfterAll(report, "--launch " + std::to_string(request.viewedLaunch + 1) +
                                   " names no launch; the program makes " +
                                   std::to_string(report.launchCount));
    } else if (invocation.wantsTrial && !outcome.report.launches.empty() && interrupted == 0) {
        request.purpose = Purpose::Trial;
        request.wantsPicture = false;
        runWith(Child::Streams::Captured);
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
    SavedRun saved;
    saved.format = savedRunFormat;
    const Outcome outcome = run(invocation, saved);
    const bool coloured = isatty(STDERR_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr;
    writeAll(STDERR_FILENO, textReport(outcome, invocation.request.sources, coloured));
    int status = statusOf(outcome.report);
    const auto write = [&](const std::string& path, const std::string& bytes) {
        if (const auto failure = writeFile(path, bytes)) {
            writeAll(STDERR_FILENO, textReport({refusal(*failure)}, {}, coloured));
            status = Refused;
        }
    };
    if (!invocation.jsonPath.empty()) {
        write(invocation.jsonPath, jsonReport(outcome.report, outcome.trial));
    }
    if (!invocation.savePath.empty() && !outcome.report.launches.empty()) {
        write(invocation.savePath, encodeSavedRun(saved));
    } else if (!invocation.savePath.empty()) {
        writeAll(STDERR_FILENO, "warplens: no kernel was launched, so nothing is saved\n");
    }
    return status;
}

}  // namespace warplens
