#include "gui/state/stepper.h"

#include "gui/state/workbench.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint32_t stretchLength = 4096;
/// The steps of a quicker run are counted unasked, so that the scrubber shows its landmarks.
constexpr double quickMilliseconds = 150;

bool isQuick(const Report& report, uint32_t launch) {
    double milliseconds = 0;
    for (size_t number = 0; number <= launch && number < report.launches.size(); ++number) {
        milliseconds += report.launches[number].milliseconds;
    }
    return milliseconds < quickMilliseconds && launch < report.launches.size();
}

}  // namespace

Stepper::Stepper(Workbench& bench) : workbench(bench) {
    ticks.setTimerType(Qt::PreciseTimer);
    setPace(Stride::Line, 2);
    connect(&ticks, &QTimer::timeout, this, &Stepper::tick);
}

QString Stepper::obstacle() const {
    const RunResult& result = workbench.result();
    if (workbench.document().isRecorded) {
        return tr("A saved run has no steps. F5 runs the source again.");
    }
    if (workbench.isOnGpu()) {
        return tr("Only the emulator can go step by step.");
    }
    return !result.scene || result.scene->drawnThreads() == 0 || result.stale
               ? tr("No launch is drawn.")
               : QString();
}

std::optional<uint64_t> Stepper::stepOf(const Finding& finding) const {
    if (counted && std::cmp_equal(finding.launch, whole->picture().launchNumber)) {
        for (const FindingStep& known : counted->findings) {
            if (known.kind == finding.kind && known.line == finding.line) {
                return known.step;
            }
        }
    }
    return std::nullopt;
}

void Stepper::reset() {
    deferred = {};
    ticks.stop();
}

void Stepper::follow() {
    const RunResult& result = workbench.result();
    const bool isUsable = workbench.canReplay() && obstacle().isEmpty();
    if (const auto now = isUsable ? result.scene : nullptr; now != whole) {
        whole = now;
        counted.reset();
        playback.reset();
        isCounting = isFetching = isSeeking = false;
        wantedStep = shownStep = std::nullopt;
        shownScene.reset();
        complained.clear();
        if (!deferred) {
            ticks.stop();
        }
        emit changed();
    }
    if (whole && (deferred || (result.lastRun && result.lastRun->status != Status::Running &&
                               isQuick(*result.lastRun, whole->picture().launchNumber)))) {
        count();
    } else if (!whole && deferred && workbench.isSettled()) {
        reset();
        emit changed();
    }
}

void Stepper::count() {
    if (counted || std::exchange(isCounting, true)) {
        return;
    }
    workbench.replay(
        Purpose::Steps,
        [this](Request& request) { request.steppedBlocks = whole->picture().blocks; },
        [this, asked = whole](wire::BodyUnion& body) {
            if (asked != whole) {
                return;
            }
            counted = body.AsSteps() != nullptr ? std::move(*body.AsSteps()) : Steps();
            if (const auto move = std::exchange(deferred, {})) {
                move();
            }
            emit changed();
        });
}

void Stepper::whenCounted(std::function<void()> move) {
    complained.clear();
    if (counted) {
        move();
    } else {
        deferred = [earlier = std::move(deferred), later = std::move(move)] {
            if (earlier) {
                earlier();
            }
            later();
        };
        follow();
    }
    emit changed();
}

void Stepper::goTo(uint64_t number) {
    isSeeking = false;
    whenCounted([this, number] { show(std::min(number, stepCount())); });
}

void Stepper::go(Stride stride, bool backward) {
    whenCounted([this, stride, backward] {
        const std::vector<ThreadRef>& threads = workbench.focus().threads;
        Seek wanted;
        wanted.from = wantedStep.value_or(backward ? stepCount() + 1 : 0);
        wanted.backward = backward;
        wanted.stride = stride == Stride::Thread && threads.empty() ? Stride::Line : stride;
        wanted.thread = threads.empty() ? ThreadRef{} : threads.front();
        seek(wanted, [this, backward] { backward ? show(0) : leave(); });
    });
}

void Stepper::runToLine(uint32_t line) {
    whenCounted([this, line] {
        Seek wanted;
        wanted.from = wantedStep.value_or(0);
        wanted.stride = Stride::SourceLine;
        wanted.line = line;
        seek(wanted, [this, wanted]() mutable {
            wanted.from = 0;
            seek(wanted, [this, line = wanted.line] {
                complained = tr("No drawn thread has a step on line %1.").arg(line);
            });
        });
    });
}

void Stepper::goToFinding(const Finding& finding) {
    whenCounted([this, finding] {
        if (const std::optional<uint64_t> number = stepOf(finding)) {
            show(*number);
        } else {
            complained = tr("This finding does not come at a step of the drawn launch.");
        }
    });
}

void Stepper::leave() {
    reset();
    isSeeking = false;
    wantedStep = shownStep = std::nullopt;
    shownScene.reset();
    emit changed();
}

void Stepper::play() {
    ticks.start();
    if (!wantedStep) {
        goTo(0);
    }
    emit changed();
}

void Stepper::pause() {
    ticks.stop();
    emit changed();
}

void Stepper::setPace(Stride stride, int stridesPerSecond) {
    playedStride = stride;
    ticks.setInterval(1000 / std::max(stridesPerSecond, 1));
}

void Stepper::tick() {
    if (!isWaiting()) {
        go(playedStride);
    }
}

void Stepper::seek(const Seek& wanted, const std::function<void()>& otherwise) {
    const auto next = [&](uint64_t number) { return wanted.backward ? number - 1 : number + 1; };
    uint64_t number = next(wanted.from);
    for (; number != 0 && number <= stepCount(); number = next(number)) {
        const Step* known = playback ? playback->step(number) : nullptr;
        if (wanted.stride == Stride::Line || (known != nullptr && endsStride(wanted, *known))) {
            show(number);
            return;
        }
        if (known == nullptr) {
            break;
        }
    }
    if (number == 0 || number > stepCount()) {
        otherwise();
        return;
    }
    isSeeking = true;
    workbench.replay(
        Purpose::Seek,
        [&](Request& request) {
            request.steppedBlocks = whole->picture().blocks;
            request.seek = std::make_unique<Seek>(wanted);
        },
        [this, otherwise](wire::BodyUnion& body) {
            if (std::exchange(isSeeking, false)) {
                const Steps* found = body.AsSteps();
                found != nullptr && found->found != 0 ? show(found->found) : otherwise();
                emit changed();
            }
        });
}

void Stepper::show(uint64_t number) {
    const bool backward = number < shownStep.value_or(0);
    wantedStep = number;
    const auto before = [number](uint64_t steps) { return number - std::min(number, steps); };
    const uint64_t from = before(backward ? stretchLength * 7 / 8 : stretchLength / 8);
    if (!playback || !playback->shows(number)) {
        fetch(from);
        return;
    }
    shownStep = number;
    shownScene = playback->sceneAt(number);
    const Step* known = playback->step(number);
    latest = known != nullptr ? std::optional(*known) : std::nullopt;
    waiting = playback->warpStates().waitingIn(known != nullptr ? known->block() : 0);
    // The next stretch is asked for in good time, unless this one had no room to reach that far.
    const bool nearsEnd =
        backward ? playback->first() != 0 && number - playback->first() < stretchLength / 4
                 : playback->last() < stepCount() && playback->last() - number < stretchLength / 4;
    if (nearsEnd && playback->last() - playback->first() == stretchLength) {
        fetch(from);
    }
}

void Stepper::fetch(uint64_t from) {
    // Cancelling at every move of the scrubber would let no stretch through until it rests.
    if (std::exchange(isFetching, true)) {
        return;
    }
    workbench.replay(
        Purpose::Trace,
        [&](Request& request) {
            request.steppedBlocks = whole->picture().blocks;
            request.afterStep = from;
            request.stepCount = stretchLength;
            request.tracedArrays = Playback::tracedArrays(*whole);
        },
        [this, asked = whole, aim = wantedStep.value_or(0)](wire::BodyUnion& body) {
            if (asked != whole) {
                return;
            }
            isFetching = false;
            Trace* trace = body.AsTrace();
            const bool fits = trace != nullptr && Playback::fits(*trace, *whole);
            if (fits) {
                playback.emplace(whole, std::move(*trace));
            }
            if (!fits || (!playback->shows(aim) && playback->first() + 1 >= aim)) {
                leave();
                complained = tr("The replay did not come to this step.");
            } else if (wantedStep == aim && !playback->shows(aim)) {
                fetch(aim - 1);
            } else if (wantedStep && wantedStep != shownStep) {
                show(*wantedStep);
            }
            emit changed();
        });
}

}  // namespace warplens
