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

    /// With captured streams, what the program prints comes as answers.
    Job(Request asked, std::shared_ptr<Compilation> code, Child::Streams use, Listener listener);

    void addPipes(std::vector<Pipe*>& pipes);
    /// Passes on what has arrived. True once the final report has been given.
    bool advance();
    /// The final report follows, with what has been found so far.
    void stop(std::string why);

private:
    using Time = std::chrono::steady_clock::time_point;

    template <typename Body> void give(Body body) { tell(makeAnswer(request.id, std::move(body))); }
    void begin();
    void receive();
    /// The clock stands while a running report gives a reason.
    void keep(const Report& latest);
    void passOutput(std::string text);
    void enforceLimits();
    void endRun();
    void compareWithOwnSizes();
    void finish();

    Request request;
    std::shared_ptr<Compilation> compilation;
    Child::Streams streams;
    Listener tell;

    std::unique_ptr<Child> child;
    FrameReader reader;
    Report report;
    Time deadline;
    std::optional<Time::duration> timeLeft;
    std::optional<std::string> stopReason;
    size_t outputBytes = 0;
    /// The same run with the program's own sizes, which shows what an override caused.
    std::unique_ptr<Job> baseline;
    bool isOver = false;
};

}  // namespace warplens
