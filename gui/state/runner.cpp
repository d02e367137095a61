#include "gui/state/runner.h"

#include <algorithm>

namespace warplens {
namespace {

/// A quicker run is shown only once it is whole, so that a slider never makes the views flicker.
constexpr int patienceMilliseconds = 250;
constexpr size_t longestOutput = size_t{1} << 20;
constexpr size_t mostExtraBlocks = 4;

template <typename Part> std::shared_ptr<const Part> share(Part& part) {
    return std::make_shared<const Part>(std::move(part));
}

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

void Runner::forget() {
    running = {};
    waiting.reset();
    replay.reset();
    shown = {};
    slow = false;
    pictureId = storyId = 0;
}

void Runner::fetchSelection() {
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
    if (!samePage || !sameBlocks) {
        pictureId = send(wanted, Purpose::Picture);
        replay = wanted;
    }

    const std::vector<ThreadRef>& threads = selection.focus().threads;
    if (!threads.empty() && askedStory != std::pair(wanted.viewedLaunch, threads.front())) {
        askedStory = {wanted.viewedLaunch, threads.front()};
        wanted.viewedThread = threads.front();
        storyId = send(wanted, Purpose::Thread);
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
    pictureId = storyId = 0;
    askedStory.reset();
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
    } else if (answer.request == pictureId || answer.request == storyId) {
        receiveReplay(answer);
    }
}

void Runner::receiveRun(wire::BodyUnion& body) {
    if (Outline* outline = body.AsOutline()) {
        draft.outline = share(*outline);
        patience.start();
    } else if (LoneSetup* setup = body.AsLoneSetup()) {
        draft.setup = share(*setup);
    } else if (const Output* output = body.AsOutput()) {
        draft.output += output->text;
        draft.output.erase(0, draft.output.size() - std::min(draft.output.size(), longestOutput));
    } else if (Picture* picture = body.AsPicture()) {
        draft.scene = std::make_shared<const Scene>(std::move(*picture));
    } else if (Report* report = body.AsReport()) {
        draft.report = share(*report);
        if (draft.report->status != Status::Running) {
            finish();
        }
    }
}

void Runner::receiveReplay(Answer& answer) {
    if (Picture* picture = answer.body.AsPicture()) {
        shown.scene = std::make_shared<const Scene>(std::move(*picture));
        pictureId = 0;
    } else if (ThreadStory* story = answer.body.AsThreadStory()) {
        shown.story = share(*story);
        storyId = 0;
    } else if (const Report* report = answer.body.AsReport();
               report == nullptr || report->status == Status::Running) {
        return;
    } else if (answer.request == pictureId) {
        shown.scene.reset();
        pictureId = 0;
    } else {
        shown.story.reset();
        storyId = 0;
    }
    emit changed();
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
    }
    emit changed();
}

void Runner::fail(const QString& reason) {
    Report report;
    report.status = Status::Crashed;
    report.reason = reason.toStdString();
    draft.report = share(report);
    draft.outline.reset();
    waiting.reset();
    replay.reset();
    pictureId = storyId = 0;
    finish();
}

}  // namespace warplens
