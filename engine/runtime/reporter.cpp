#include "engine/runtime/reporter.h"

#include "engine/sandbox/child.h"

#include <iostream>

namespace warplens {
namespace {

constexpr size_t mostLaunches = 1000;
constexpr std::chrono::milliseconds betweenReports(100);
constexpr std::chrono::milliseconds beforeProgress(300);
/// Until then the very first stretch, which includes the launch's set-up, is not gone by.
constexpr std::chrono::milliseconds beforeFirstEstimate(1800);

}  // namespace

void Reporter::write(std::string_view frame) const {
    writeAll(pipe, frame);
}

void Reporter::setAside(std::string activity) {
    report.reason = std::move(activity);
    launchStart = std::chrono::steady_clock::now();
    report.findings = findings.sorted();
    send(report);
}

void Reporter::addLaunch(const Launch& launch) {
    launchStart = std::chrono::steady_clock::now();
    if (report.launchCount++ < mostLaunches) {
        report.launches.push_back(launch);
    }
}

void Reporter::endProgress() {
    milestones = {};
    latest = {};
    if (!report.runningKernel.empty()) {
        report.runningKernel.clear();
        report.blocksDone = report.blockCount = 0;
        report.estimatedSeconds = 0;
        hasProgressed = true;
    }
}

void Reporter::setDuration(uint64_t launch, double milliseconds) {
    endProgress();
    if (launch < report.launches.size()) {
        report.launches[launch].milliseconds = milliseconds;
    }
}

void Reporter::setProgress(const std::string& kernel, uint64_t blocksDone, uint64_t blockCount) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - launchStart;
    // The pace is that up to the end of a block, since one block may take long. It is taken over
    // the latest stretch alone, since the first blocks are drawn and touch fresh memory.
    if (blocksDone != latest.blocks) {
        latest = {spent.count(), blocksDone};
        if (latest.seconds > 1.25 * milestones[1].seconds || milestones[0].blocks == 0) {
            milestones = {milestones[1], latest};
        }
    }
    if (spent < beforeProgress) {
        return;
    }
    if (milestones[0].blocks != 0 || (blocksDone != 0 && spent > beforeFirstEstimate)) {
        const double pace = (latest.seconds - milestones[0].seconds) /
                            static_cast<double>(blocksDone - milestones[0].blocks);
        report.estimatedSeconds =
            latest.seconds + pace * static_cast<double>(blockCount - blocksDone);
    }
    report.runningKernel = kernel;
    report.blocksDone = blocksDone;
    report.blockCount = blockCount;
    hasProgressed = true;
}

void Reporter::update() {
    if (findings.size() == findingsSent && report.launchCount == launchesSent && !hasProgressed) {
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (now - lastSent >= betweenReports || findings.size() != findingsSent || launchesSent == 0) {
        beforeReport(false);
        report.findings = findings.sorted();
        send(report);
        findingsSent = findings.size();
        launchesSent = report.launchCount;
        lastSent = now;
        hasProgressed = false;
    }
}

void Reporter::finish(Status status, std::string reason, int exitCode) {
    endProgress();
    std::cout.flush();
    std::fflush(nullptr);
    beforeReport(true);
    report.status = status;
    report.reason = std::move(reason);
    report.exitCode = exitCode;
    report.findings = findings.sorted();
    // Why the run was refused comes before what it found until then.
    if (const auto refusal = std::ranges::find(report.findings, "usage", &Finding::kind);
        refusal != report.findings.end()) {
        std::rotate(report.findings.begin(), refusal, refusal + 1);
    }
    send(std::move(report));
    std::_Exit(0);
}

void Reporter::refuse(std::string message) {
    findings.add("usage", Severity::Error, {}, Words{std::move(message)});
    finish(Status::BadUsage);
}

}  // namespace warplens
