// Collects what a run finds, and sends it on while the program still runs.
#pragma once

#include "engine/checks/findings.h"
#include "engine/model/frames.h"
#include "engine/runtime/progress_line.h"

#include <chrono>

namespace warplens {

class Reporter {
public:
    Reporter(uint64_t request, int descriptor) : id(request), pipe(descriptor) {}

    template <typename Body> void send(Body body) {
        Answer answer = makeAnswer(id, std::move(body));
        if (amend) {
            amend(answer.body);
        }
        write(encodeFrame(answer));
    }

    void setCard(const std::string& name) { report.card = name; }
    /// Says what is being done that is no part of the running time; empty when it is over.
    void setAside(std::string activity);
    void addLaunch(const Launch& launch);
    void setDuration(uint64_t launch, double milliseconds);
    /// Of the latest launch. It is told once that has run for a while.
    void setProgress(const std::string& kernel, uint64_t blocksDone, uint64_t blockCount);
    [[nodiscard]] uint64_t launchCount() const { return report.launchCount; }
    /// Sends a report if there is a new finding, or other news after a while.
    void update();
    /// Sends the last report, and ends the process.
    [[noreturn]] void finish(Status status, std::string reason = {}, int exitCode = 0);
    /// For a request that cannot be run.
    [[noreturn]] void refuse(std::string message);

    Findings findings;
    /// May add to each answer on its way out.
    std::function<void(wire::BodyUnion&)> amend;
    /// May send what has to come before a report.
    std::function<void(bool isLast)> beforeReport = [](bool /*isLast*/) {};

private:
    struct Milestone {
        double seconds = 0;
        uint64_t blocks = 0;
    };

    void write(std::string_view frame) const;
    void endProgress();

    uint64_t id;
    int pipe;
    Report report;
    ProgressLine progressLine;
    size_t findingsSent = 0;
    uint64_t launchesSent = 0;
    std::chrono::steady_clock::time_point lastSent = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point launchStart;
    std::array<Milestone, 2> milestones;
    Milestone latest;
    bool hasProgressed = false;
};

}  // namespace warplens
