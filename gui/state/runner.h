// Turns requests into results: it paces what is sent to the engine, gathers the answers, and
// fetches the picture and the thread that the selection asks for.
#pragma once

#include "gui/state/engine_process.h"
#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QTimer>
#include <memory>

namespace warplens {

/// The parts are immutable, so a view tells what changed by comparing pointers. Any may be null.
struct RunResult {
    /// The text that `report` is about.
    std::string source;
    std::shared_ptr<const Report> report;

    /// These are of the last text that compiled.
    std::shared_ptr<const Outline> outline;
    std::shared_ptr<const LoneSetup> setup;
    std::shared_ptr<const Report> lastRun;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const ThreadStory> story;
    std::string output;

    /// The scene is left over from an earlier run than `report`.
    bool stale = false;
};

class Runner : public QObject {
    Q_OBJECT
public:
    Runner(const QString& enginePath, const Selection& selected, QObject* parent);

    [[nodiscard]] const RunResult& result() const { return shown; }
    /// A run is under way.
    [[nodiscard]] bool isRunning() const { return running.id != 0; }
    /// It has lasted long enough for a person to notice.
    [[nodiscard]] bool isSlow() const { return slow; }
    /// Nothing is awaited from the engine.
    [[nodiscard]] bool isSettled() const { return !isRunning() && pictureId == 0 && storyId == 0; }

    void run(Request request);
    void stop();
    /// Drops the result and all that is awaited, for a change of document.
    void forget();
    /// Asks for whatever the selection needs and the result lacks.
    void fetchSelection();

signals:
    void changed();

private:
    void start(Request request);
    uint64_t send(Request& request, Purpose purpose);
    void receive(Answer& answer);
    void receiveRun(wire::BodyUnion& body);
    void receiveReplay(Answer& answer);
    void publish();
    void finish();
    void outlastPatience();
    void fail(const QString& reason);

    const Selection& selection;
    EngineProcess engine;
    QTimer patience;
    uint64_t lastId = 0;
    bool slow = false;

    Request running;
    std::optional<Request> waiting;
    RunResult draft;
    RunResult shown;

    /// The request behind the shown picture, with the view that was last asked of it.
    std::optional<Request> replay;
    uint64_t replayedRun = 0;
    std::optional<std::pair<uint32_t, ThreadRef>> askedStory;
    uint64_t pictureId = 0;
    uint64_t storyId = 0;
};

}  // namespace warplens
