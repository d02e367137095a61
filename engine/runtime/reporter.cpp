#include "engine/runtime/reporter.h"

#include "engine/sandbox/child.h"

#include <iostream>

namespace warplens {
namespace {

constexpr size_t mostLaunches = 1000;
constexpr std::chrono::milliseconds betweenReports(100);

}  // namespace

void Reporter::write(std::string_view frame) const {
    writeAll(pipe, frame);
}

void Reporter::setAside(std::string activity) {
    report.reason = std::move(activity);
    report.findings = findings.sorted();
    send(report);
}

void Reporter::addLaunch(const Launch& launch) {
    if (report.launchCount++ < mostLaunches) {
        report.launches.push_back(launch);
    }
}

void Reporter::setDuration(uint64_t launch, double milliseconds) {
    if (launch < report.launches.size()) {
        report.launches[launch].milliseconds = milliseconds;
    }
}

void Reporter::update() {
    if (findings.size() == findingsSent && report.launchCount == launchesSent) {
        return;
    }
    const auto now = std::chrono::steady_clock::now();
    if (now - lastSent >= betweenReports || findings.size() != findingsSent || launchesSent == 0) {
        report.findings = findings.sorted();
        send(report);
        findingsSent = findings.size();
        launchesSent = report.launchCount;
        lastSent = now;
    }
}

void Reporter::finish(Status status, std::string reason, int exitCode) {
    std::cout.flush();
    std::fflush(nullptr);
    report.status = status;
    report.reason = std::move(reason);
    report.exitCode = exitCode;
    report.findings = findings.sorted();
    send(std::move(report));
    std::_Exit(0);
}

void Reporter::refuse(std::string message) {
    findings.add("usage", Severity::Error, {}, Words{std::move(message)});
    finish(Status::BadUsage);
}

}  // namespace warplens
