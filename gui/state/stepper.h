// The place in time at which the drawn launch is shown. Steps are fetched a stretch at a time, by
// replay, so memory does not grow with the launch; every method waits for the engine by itself.
#pragma once

#include "gui/state/playback.h"

#include <QTimer>
#include <functional>

namespace warplens {

class Workbench;

class Stepper : public QObject {
    Q_OBJECT
public:
    explicit Stepper(Workbench& bench);

    /// Why the drawn launch has no steps; empty where it has.
    [[nodiscard]] QString obstacle() const;
    /// Null until they are counted.
    [[nodiscard]] const Steps* steps() const { return counted ? &*counted : nullptr; }
    /// The step that is shown as done; 0 is before the first. Empty for the whole launch.
    [[nodiscard]] std::optional<uint64_t> position() const { return shownStep; }
    /// The same, or the step that is being fetched.
    [[nodiscard]] std::optional<uint64_t> target() const { return wantedStep; }
    /// Both null for the whole launch.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return shownScene; }
    [[nodiscard]] const Step* step() const { return shownScene && latest ? &*latest : nullptr; }
    /// At a step: how many threads of its block wait at the barrier of each line.
    [[nodiscard]] const std::map<uint32_t, uint32_t>& waitingThreads() const { return waiting; }
    [[nodiscard]] std::optional<uint64_t> stepOf(const Finding& finding) const;
    [[nodiscard]] bool isPlaying() const { return ticks.isActive(); }
    [[nodiscard]] bool isWaiting() const {
        return deferred || isSeeking || wantedStep != shownStep;
    }
    /// Why the latest move led nowhere; empty where it did not.
    [[nodiscard]] const QString& complaint() const { return complained; }

    void goTo(uint64_t number);
    /// Stride::Thread follows the selected thread. Past the last step comes the whole launch.
    void go(Stride stride, bool backward = false);
    /// To the next step on this line, or else the first.
    void runToLine(uint32_t line);
    void goToFinding(const Finding& finding);
    void leave();
    void play();
    void pause();
    void setPace(Stride stride, int stridesPerSecond);

    /// After any change of the workbench.
    void follow();
    /// For another document.
    void reset();

signals:
    void changed();

private:
    /// Runs `move` now, or once the steps are counted.
    void whenCounted(std::function<void()> move);
    void count();
    [[nodiscard]] uint64_t stepCount() const { return counted ? counted->count : 0; }
    void seek(const Seek& wanted, const std::function<void()>& otherwise);
    void show(uint64_t number);
    void fetch(uint64_t from);
    void tick();

    Workbench& workbench;
    std::shared_ptr<const Scene> whole;
    std::optional<Steps> counted;
    std::optional<Playback> playback;
    std::function<void()> deferred;
    bool isCounting = false;
    bool isFetching = false;
    bool isSeeking = false;

    std::optional<uint64_t> wantedStep;
    std::optional<uint64_t> shownStep;
    std::optional<Step> latest;
    std::map<uint32_t, uint32_t> waiting;
    std::shared_ptr<const Scene> shownScene;
    QString complained;

    QTimer ticks;
    Stride playedStride = Stride::Line;
};

}  // namespace warplens
