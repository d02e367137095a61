// One request, from its source to its final report. The work is done in children, which this
// watches; it never waits itself.
#pragma once

#include "engine/cli/compilation.h"

#include <functional>
#include <memory>

namespace warplens {

class Job {
public:
    using Listener = std::function<void(Answer)>;

    struct Surroundings {
        Child::Streams streams = Child::Streams::Captured;
        /// The program's working folder is its source's, and not this process's.
        bool startsBesideSource = false;
    };

    /// What the program prints comes as answers too.
    Job(Request asked, std::shared_ptr<Compilation> code, Surroundings around, Listener listener);

    void addPipes(std::vector<Pipe*>& pipes);
    /// Passes on what has arrived. True once the final report has been given.
    bool advance();
    /// The final report follows, with what has been found so far.
    void stop(std::string why);
    /// The folder of the final report's written files, which lasts as long as it is held. Null
    /// where there are none.
    [[nodiscard]] std::shared_ptr<ScratchFolder> writtenFiles() const { return scratch; }

private:
    using Time = std::chrono::steady_clock::time_point;

    template <typename Body> void give(Body body) { tell(makeAnswer(request.id, std::move(body))); }
    void begin();
    [[noreturn]] void runInChild(int descriptor) const;
    void receive();
    /// The clock stands while a running report gives a reason.
    void keep(const Report& latest);
    /// False where nothing had come.
    bool passOutput();
    void passOutput(std::string text, bool isError);
    [[nodiscard]] bool isPastOutputLimit() const;
    void enforceLimits();
    void endRun();
    void listWrittenFiles();
    void compareWithOwnSizes();
    void finish();

    Request request;
    std::shared_ptr<Compilation> compilation;
    Surroundings surroundings;
    Listener tell;

    std::shared_ptr<ScratchFolder> scratch;
    std::unique_ptr<Child> child;
    limits::Watch watch;
    FrameReader reader;
    Report report;
    Time deadline;
    std::optional<Time::duration> timeLeft;
    /// For all that is no part of the running time.
    Time::duration timeAsideLeft = limits::compileTime;
    /// Of the messages that have come and are not yet whole.
    uint64_t pendingBytes = 0;
    std::optional<std::string> stopReason;
    size_t outputBytes = 0;
    /// The same run with the program's own sizes, which shows what an override caused.
    std::unique_ptr<Job> baseline;
    bool isOver = false;
};

}  // namespace warplens
