#include "gui/state/runner.h"

#include <algorithm>

namespace warplens {
namespace {

/// A quicker run is shown only once it is whole, so that a slider never makes the views flicker.
constexpr int patienceMilliseconds = 250;
constexpr size_t mostExtraBlocks = 4;

void aim(Request& request, const Selection& selection) {
    request.viewedLaunch = selection.page().launch;
    request.firstBlock = selection.page().firstBlock;
    request.extraBlocks.clear();
    for (const ThreadRef& thread : selection.focus().threads) {
        if (request.extraBlocks.size() < mostExtraBlocks &&
            std::ranges::count(request.extraBlocks, thread.block) == 0) {
            request.extraBlocks.push_back(thread.block);
        }
    }
}

}  // namespace

Runner::Runner(const QString& enginePath, const Selection& selected, QObject* parent)
    : QObject(parent), selection(selected), engine(enginePath, this) {
    patience.setInterval(patienceMilliseconds);
    connect(&patience, &QTimer::timeout, this, &Runner::outlastPatience);
    connect(&engine, &EngineProcess::answered, this, &Runner::receive);
    connect(&engine, &EngineProcess::failed, this, &Runner::fail);
}

void Runner::run(Request request) {
    // Cancelling at every step of a slider would let no picture through until it rests.
    if (isRunning() && !slow && request.sources.front().text == draft.source) {
        waiting = std::move(request);
    } else {
        start(std::move(request));
    }
}

void Runner::stop() {
    waiting.reset();
    if (isRunning()) {
        Request request;
        send(request, Purpose::Stop);
    }
}

void Runner::tryOnHardware(uint32_t repeats) {
    if (replay && canTry()) {
        Request request = *replay;
        aim(request, selection);
        request.wantsPicture = false;
        request.repeats = repeats;
        trialId = send(request, Purpose::Trial);
    }
}

void Runner::showRecorded(const RunResult& result) {
    stop();
    forget();
    shown = result;
    showsRecorded = true;
    recordedScene = result.scene;
}

void Runner::moveTo(Computer other) {
    forget();
    knownCard.reset();
    cardId = 0;
    engine.moveTo(std::move(other));
}

void Runner::forget() {
    patience.stop();
    running = {};
    waiting.reset();
    replay.reset();
    shown = {};
    slow = false;
    pictureId = trialId = 0;
    replies.clear();
}

void Runner::fetchSelection() {
    if (showsRecorded && recordedScene) {
        const bool saved = recordedScene->picture().launchNumber == selection.page().launch;
        shown.scene = saved ? recordedScene : nullptr;
    }
    if (shown.scene && shown.scene->picture().launch->inLibrary && !selection.asksForLaunch()) {
        shown.scene.reset();
        hidesLibrary = true;
    }
    if (!replay || (isRunning() && running.id != replayedRun)) {
        return;
    }
    Request wanted = *replay;
    aim(wanted, selection);
    const bool samePage =
        wanted.viewedLaunch == replay->viewedLaunch && wanted.firstBlock == replay->firstBlock;
    const bool sameBlocks = std::ranges::all_of(wanted.extraBlocks, [this](uint64_t block) {
        return (pictureId == 0 && shown.scene && shown.scene->draws(block)) ||
               std::ranges::count(replay->extraBlocks, block) != 0;
    });
    if (!samePage || !sameBlocks || (hidesLibrary && selection.asksForLaunch())) {
        hidesLibrary = false;
        pictureId = send(wanted, Purpose::Picture);
        replay = wanted;
    }
}

void Runner::ask(Purpose purpose, const Adjust& adjust, Reply reply) {
    if (replay && canReplay()) {
        Request request = *replay;
        request.wantsPicture = request.wantsFixes = request.wantsHostStory = false;
        adjust(request);
        replies[purpose] = {send(request, purpose), std::move(reply)};
    }
}

void Runner::start(Request request) {
    waiting.reset();
    running = std::move(request);
    aim(running, selection);
    draft = {};
    draft.source = running.sources.front().text;
    if (pictureId != 0) {
        // The run cancels the picture that `replay` describes.
        replay.reset();
    }
    pictureId = trialId = 0;
    replies.clear();
    showsRecorded = hidesLibrary = false;
    shown.trial.reset();
    send(running, Purpose::Run);
    patience.start();
}

uint64_t Runner::send(Request& request, Purpose purpose) {
    request.id = ++lastId;
    request.purpose = purpose;
    engine.send(request);
    return request.id;
}

void Runner::receive(Answer& answer) {
    if (answer.request == running.id) {
        receiveRun(answer.body);
    } else if (answer.request == pictureId) {
        receivePicture(answer);
    } else if (answer.request == cardId || answer.request == trialId) {
        receiveHardware(answer);
    } else {
        receiveReply(answer);
    }
}

void Runner::receiveRun(wire::BodyUnion& body) {
    draft.gather(body);
    if (body.AsOutline() != nullptr) {
        patience.start();
    } else if (body.AsReport() != nullptr && draft.report->status != Status::Running) {
        askForCard();
        finish();
    }
}

void Runner::receivePicture(Answer& answer) {
    if (Picture* picture = answer.body.AsPicture()) {
        shown.scene = std::make_shared<const Scene>(std::move(*picture));
    } else if (const Report* report = answer.body.AsReport();
               report == nullptr || report->status == Status::Running) {
        return;
    } else {
        shown.scene.reset();
    }
    pictureId = 0;
    emit changed();
}

void Runner::receiveReply(Answer& answer) {
    const auto awaited = std::ranges::find_if(
        replies, [&](const auto& entry) { return entry.second.first == answer.request; });
    const Report* report = answer.body.AsReport();
    // A lone kernel's set-up comes before the answer to any request.
    if (awaited == replies.end() || answer.body.AsLoneSetup() != nullptr ||
        (report != nullptr && report->status == Status::Running)) {
        return;
    }
    if (report != nullptr) {
        answer.body.Reset();
    }
    const Reply reply = std::move(awaited->second.second);
    replies.erase(awaited);
    reply(answer.body);
    emit changed();
}

void Runner::receiveHardware(Answer& answer) {
    const Report* report = answer.body.AsReport();
    const bool isLast = report != nullptr && report->status != Status::Running;
    if (const Card* found = answer.body.AsCard()) {
        knownCard = *found;
    } else if (Trial* trial = answer.body.AsTrial()) {
        shown.trial = share(*trial);
    } else if (!isLast) {
        return;
    } else if (answer.request == cardId) {
        knownCard = Card{.problem = tr("This engine cannot use a GPU.").toStdString()};
    } else {
        Trial failed;
        failed.problem = report->reason.empty()
                             ? tr("The program did not come to this launch again.").toStdString()
                             : report->reason;
        shown.trial = share(failed);
    }
    (answer.request == cardId ? cardId : trialId) = 0;
    emit changed();
}

void Runner::askForCard() {
    // Waking a driver holds the engine up, so this waits until there is something to look at.
    if (!knownCard && cardId == 0) {
        Request request;
        cardId = send(request, Purpose::Card);
    }
}

void Runner::publish() {
    if (!draft.report) {
        draft.report = std::make_shared<const Report>();
    }
    const Status status = draft.report->status;
    shown.source = draft.source;
    shown.report = draft.report;
    if (draft.outline) {
        shown.outline = draft.outline;
    }
    if (!draft.outline || status == Status::CompileError || status == Status::BadUsage) {
        // Its controls are where a set-up that cannot be used is put right.
        shown.setup = draft.setup ? draft.setup : shown.setup;
        shown.stale = true;
        return;
    }
    if (replayedRun != running.id) {
        replayedRun = running.id;
        replay = running;
        shown.stale = true;
    }
    shown.setup = draft.setup;
    shown.lastRun = draft.report;
    shown.output = draft.output;
    shown.host = draft.host;
    if (shown.stale && (draft.scene || status != Status::Running)) {
        shown.scene = draft.scene;
        shown.stale = false;
    }
}

void Runner::finish() {
    publish();
    patience.stop();
    running = {};
    slow = false;
    if (waiting) {
        start(*waiting);
    }
    emit changed();
}

void Runner::outlastPatience() {
    slow = true;
    if (waiting) {
        start(*waiting);
    } else if (draft.outline) {
        publish();
        if (draft.scene) {
            askForCard();
        }
    }
    emit changed();
}

void Runner::fail(const QString& reason) {
    cardId = 0;
    if (showsRecorded) {
        return;
    }
    Report report;
    report.status = Status::Crashed;
    report.reason = reason.toStdString();
    draft.report = share(report);
    draft.outline.reset();
    waiting.reset();
    replay.reset();
    pictureId = trialId = 0;
    replies.clear();
    finish();
}

}  // namespace warplens
