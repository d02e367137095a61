// Runs on the side: a fix that is tried out, another order, the other half of a comparison. They go
// one after another through an engine of their own, so they never cancel or delay the shown run.
#pragma once

#include "gui/state/engine_process.h"
#include "gui/state/run_result.h"

#include <QPointer>
#include <deque>
#include <functional>

namespace warplens {

class BackgroundRuns : public QObject {
    Q_OBJECT
public:
    /// The result always has a final report; where the engine failed, its status is Crashed.
    using Done = std::function<void(const RunResult&)>;
    /// Sees each answer as it comes, and may move from those that a RunResult does not hold.
    using Watch = std::function<void(wire::BodyUnion&)>;

    explicit BackgroundRuns(const QString& enginePath);

    /// Takes a request of any purpose, such as Workbench::request() with something changed. `done`
    /// is called once, from the event loop, unless `owner` is cancelled or destroyed before.
    void run(Request request, QObject* owner, Done done, Watch watch = {});
    /// The same, behind all that a person is waiting for.
    void runWhenIdle(Request request, QObject* owner, Done done);
    void cancel(const QObject* owner);
    /// What is open starts again there.
    void moveTo(Computer other);
    [[nodiscard]] bool isIdle() const { return tasks.empty(); }

private:
    struct Task {
        Request request;
        QPointer<QObject> owner;
        Done done;
        Watch watch;
        bool canWait = false;
    };

    void startFirst();
    void receive(Answer& answer);
    void fail(const QString& reason);
    void finish();

    EngineProcess engine;
    /// The first is under way where `awaited` is not 0.
    std::deque<Task> tasks;
    RunResult draft;
    uint64_t awaited = 0;
    uint64_t lastId = 0;
};

}  // namespace warplens
