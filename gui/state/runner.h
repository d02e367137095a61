// Turns requests into results: it paces what is sent to the engine, gathers the answers, and
// fetches the picture that the selection asks for, and whatever else is wanted of a replay.
#pragma once

#include "gui/state/engine_process.h"
#include "gui/state/run_result.h"
#include "gui/state/selection.h"

#include <QTimer>
#include <functional>
#include <map>
#include <memory>

namespace warplens {

class Runner : public QObject {
    Q_OBJECT
public:
    using Adjust = std::function<void(Request&)>;
    /// The body is empty where the replay failed.
    using Reply = std::function<void(wire::BodyUnion&)>;

    Runner(const QString& enginePath, const Selection& selected, QObject* parent);

    [[nodiscard]] const RunResult& result() const { return shown; }
    /// A run is under way.
    [[nodiscard]] bool isRunning() const { return running.id != 0; }
    /// It has lasted long enough for a person to notice.
    [[nodiscard]] bool isSlow() const { return slow; }
    /// Nothing is awaited from the engine.
    [[nodiscard]] bool isSettled() const {
        return !isRunning() && !isTrying() && pictureId == 0 && replies.empty() && cardId == 0;
    }
    [[nodiscard]] bool isTrying() const { return trialId != 0; }
    /// The shown run is the engine's latest, so one of its launches can be repeated.
    [[nodiscard]] bool canTry() const {
        return replay && !isRunning() && !isTrying() && !shown.stale;
    }
    /// The shown picture is of the engine's latest run, and no other is awaited.
    [[nodiscard]] bool canReplay() const {
        return replay && !shown.stale && pictureId == 0 &&
               (!isRunning() || running.id == replayedRun);
    }
    /// The engine's GPU; empty until it has said.
    [[nodiscard]] const std::optional<Card>& card() const { return knownCard; }
    [[nodiscard]] const Computer& computer() const { return engine.computer(); }

    void run(Request request);
    void stop();
    /// Runs the selected launch unchecked on the GPU.
    void tryOnHardware(uint32_t repeats);
    /// Shows a saved run, and asks the engine nothing until the next run().
    void showRecorded(const RunResult& result);
    /// Also forgets the result.
    void moveTo(Computer other);
    /// Drops the result and all that is awaited, for a change of document.
    void forget();
    /// Asks for whatever the selection needs and the result lacks.
    void fetchSelection();
    /// Runs the shown run again for one answer; changed() follows it. A later request of the same
    /// purpose, or a new run, drops it unanswered.
    void ask(Purpose purpose, const Adjust& adjust, Reply reply);

signals:
    void changed();

private:
    void start(Request request);
    uint64_t send(Request& request, Purpose purpose);
    void receive(Answer& answer);
    void receiveRun(wire::BodyUnion& body);
    void receivePicture(Answer& answer);
    void receiveReply(Answer& answer);
    void receiveHardware(Answer& answer);
    void askForCard();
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
    std::map<Purpose, std::pair<uint64_t, Reply>> replies;
    uint64_t pictureId = 0;
    uint64_t trialId = 0;
    uint64_t cardId = 0;
    std::optional<Card> knownCard;

    bool showsRecorded = false;
    /// The picture that came is of a library's launch, which nobody asked to see.
    bool hidesLibrary = false;
    /// A saved run has this one picture, whichever launch is selected.
    std::shared_ptr<const Scene> recordedScene;
};

}  // namespace warplens
