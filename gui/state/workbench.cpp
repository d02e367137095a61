#include "gui/state/workbench.h"

#include "gui/lessons/course.h"
#include "gui/state/inquiries.h"
#include "gui/state/recording.h"
#include "gui/state/stepper.h"

#include <QFileInfo>
#include <algorithm>

namespace warplens {
namespace {

/// The value is a constant's, or a list of scalars: "m=8 n=12".
void takeValue(const Offer& offer, RunSettings& settings) {
    if (offer.setting.starts_with("constant.")) {
        settings.constants[offer.setting.substr(offer.setting.find('.') + 1)] = offer.value;
        return;
    }
    for (const QString& pair : QString::fromStdString(offer.value).split(' ', Qt::SkipEmptyParts)) {
        settings.scalars[pair.section('=', 0, 0).toStdString()] =
            pair.section('=', 1).toStdString();
    }
}

}  // namespace

Workbench::Workbench(const QString& enginePath, QObject* parent)
    : QObject(parent), opened(1), runner(enginePath, selected, this), background(enginePath),
      time(std::make_unique<Stepper>(*this)), questions(std::make_unique<Inquiries>(*this)) {
    opened.front().title = tr("Untitled");
    typingPause.setSingleShot(true);
    typingPause.setInterval(250);
    connect(&typingPause, &QTimer::timeout, this, &Workbench::run);
    connect(&runner, &Runner::changed, this, &Workbench::takeResult);
    connect(&selected, &Selection::changed, this, [this] {
        runner.fetchSelection();
        emit changed();
    });
    connect(this, &Workbench::changed, this, [this] { concealment.update(wholeResult()); });
    // Before any view, so that none sees a step of a launch that is gone.
    connect(this, &Workbench::changed, time.get(), &Stepper::follow);
    connect(this, &Workbench::documentSwitched, time.get(), &Stepper::reset);
    connect(time.get(), &Stepper::changed, this, &Workbench::stepped);
}

Workbench::~Workbench() = default;

const std::shared_ptr<const Scene>& Workbench::scene() const {
    return time->scene() ? time->scene() : result().scene;
}

const Launch* Workbench::launch() const {
    const auto& report = result().lastRun;
    const uint32_t number = selected.page().launch;
    if (report && number < report->launches.size()) {
        return &report->launches[number];
    }
    const auto& scene = result().scene;
    return scene && scene->picture().launchNumber == number ? scene->picture().launch.get()
                                                            : nullptr;
}

const Finding* Workbench::finding() const {
    const auto& report = result().report;
    const std::optional<size_t> place = focus().finding;
    return report && place && *place < report->findings.size() ? &report->findings[*place]
                                                               : nullptr;
}

std::shared_ptr<const ThreadStory> Workbench::story() const {
    if (hidden() == Hidden::Results || focus().threads.empty() || !result().scene ||
        result().scene->picture().launchNumber != selected.page().launch) {
        return nullptr;
    }
    std::optional<uint64_t> step = time->position() ? time->position() : focus().moment;
    if (!step && finding() != nullptr) {
        step = time->stepOf(*finding());
    }
    return questions->story(focus().threads.front(), step);
}

bool Workbench::hasUsableGpu() const {
    const std::optional<Card>& known = card();
    return known && known->problem.empty();
}

bool Workbench::isOnGpu() const {
    return document().isRecorded ? !document().origin->result.report->card.empty() : onGpu;
}

bool Workbench::canTry() const {
    return hasUsableGpu() && runner.canTry() && reportFitsText() && launch() != nullptr &&
           launch()->ran;
}

Request Workbench::request() const {
    Request asked = document().request();
    asked.viewedLaunch = selected.page().launch;
    asked.firstBlock = selected.page().firstBlock;
    asked.onGpu = onGpu;
    if (onGpu) {
        asked.order = Order::Lockstep;
        asked.hold.reset();
    }
    return asked;
}

bool Workbench::canPin() const {
    return hidden() == Hidden::Nothing && result().lastRun && !result().stale &&
           !runner.isRunning() && reportFitsText();
}

void Workbench::pin() {
    if (canPin()) {
        PinnedRun run{document().title, request(), result(), document().isRecorded};
        setPinned(share(run));
    }
}

void Workbench::setPinned(std::shared_ptr<const PinnedRun> run) {
    kept = std::move(run);
    emit changed();
}

void Workbench::showDocument(size_t place) {
    current = place;
    emit documentSwitched();
    startAfresh();
}

void Workbench::newDocument() {
    add({tr("Untitled %1").arg(opened.size())});
}

void Workbench::restore(Document unsaved) {
    const auto known = std::ranges::find(opened, unsaved.path, &Document::path);
    if (unsaved.path.isEmpty() || known == opened.end() || known->isModified()) {
        add(std::move(unsaved));
    } else {
        *known = std::move(unsaved);
        showDocument(known - opened.begin());
    }
}

std::optional<QString> Workbench::open(const QString& path) {
    if (namesLessons(path)) {
        return openLessons(path);
    }
    const QString wanted = QFileInfo(path).absoluteFilePath();
    const auto known = std::ranges::find_if(opened, [&](const Document& candidate) {
        return candidate.path == wanted ||
               (candidate.isRecorded && !candidate.lesson && candidate.origin->path == wanted);
    });
    if (known != opened.end() && !path.isEmpty()) {
        auto failure = known->isModified() ? std::nullopt : known->load(path);
        showDocument(known - opened.begin());
        emit fileUsed(wanted);
        return failure;
    }
    Document loaded;
    auto failure = loaded.load(path);
    if (!failure) {
        add(std::move(loaded));
        emit fileUsed(wanted);
    }
    return failure;
}

std::optional<QString> Workbench::save(const QString& path) {
    const QString before = document().path;
    auto failure = opened[current].save(path);
    if (!failure) {
        emit fileUsed(document().path);
    }
    // The path locates local headers and names the file in findings.
    if (document().path != before && !document().isRecorded) {
        run();
    }
    emit changed();
    return failure;
}

void Workbench::revert() {
    Document& shown = opened[current];
    shown.settings = document().firstSettings;
    shown.text = shown.savedText;
    if (shown.origin && shown.path.isEmpty()) {
        shown.returnToRecording();
    }
    startAfresh();
}

void Workbench::type(std::string text) {
    if (text == document().text) {
        return;
    }
    RunSettings& settings = opened[current].settings;
    if (text.find(settings.kernel.substr(0, settings.kernel.find('<'))) == std::string::npos) {
        settings.chooseKernel("");
    }
    opened[current].leaveRecording();
    opened[current].text = std::move(text);
    typingPause.start();
    emit changed();
}

void Workbench::replaceProgram(std::string text) {
    if (Document& shown = opened[current]; shown.lesson) {
        if (shown.isBlank()) {
            shown.text = shown.savedText;
        }
        opened.push_back({tr("Pasted code")});
        current = opened.size() - 1;
    }
    opened[current].text = std::move(text);
    opened[current].settings = {};
    opened[current].leaveRecording();
    opened[current].origin.reset();
    startAfresh();
}

void Workbench::toggleSyncPoint(size_t point) {
    if (edits.fits(document().text)) {
        rewrite(edits.toggle(point));
    }
}

void Workbench::addBarrier(size_t slot) {
    if (edits.fits(document().text)) {
        rewrite(edits.addBarrier(slot));
    }
}

void Workbench::accept(const Offer& offer) {
    if (!reportFitsText()) {
        return;
    }
    if (!offer.setting.empty()) {
        if (!offer.value.empty()) {
            changeSettings([&](RunSettings& settings) { takeValue(offer, settings); });
        }
        const bool hasAxes = offer.setting == "block" || offer.setting == "grid";
        showView(QString::fromStdString(offer.setting + (hasAxes ? ".x" : "")));
        return;
    }
    if (offer.gpus != 0) {
        opened[current].settings.gpus = offer.gpus;
    }
    rewrite(applyEdits(document().text, offer.edits));
}

void Workbench::changeSettings(const std::function<void(RunSettings&)>& change) {
    change(opened[current].settings);
    run();
}

void Workbench::chooseKernel(const std::string& name) {
    if (name != document().settings.kernel) {
        selected.reset();
        changeSettings([&](RunSettings& settings) { settings.chooseKernel(name); });
    }
}

void Workbench::resetSetup() {
    changeSettings([this](RunSettings& settings) {
        RunSettings first = document().firstSettings;
        first.kernel = settings.kernel;
        first.order = settings.order;
        first.seed = settings.seed;
        first.hold = settings.hold;
        first.gpus = settings.gpus;
        first.program = settings.program;
        first.constants = settings.constants;
        first.wantsSmall = settings.wantsSmall;
        first.referenceKernel = settings.referenceKernel;
        first.tolerance = settings.tolerance;
        for (const auto& [name, array] : settings.arrays) {
            first.arrays[name].expected = array.expected;
            first.arrays[name].expectedValues = array.expectedValues;
            first.arrays[name].expectedInputs = array.expectedInputs;
        }
        settings = std::move(first);
    });
}

void Workbench::useComputer(Computer other) {
    onGpu = false;
    background.moveTo(other);
    runner.moveTo(std::move(other));
    startAfresh();
}

void Workbench::useGpu(bool wanted) {
    onGpu = wanted;
    run();
}

void Workbench::tryOnHardware(uint32_t repeats) {
    runner.tryOnHardware(repeats);
    emit changed();
}

void Workbench::run() {
    typingPause.stop();
    opened[current].leaveRecording();
    runner.run(request());
    emit changed();
}

void Workbench::add(Document added) {
    opened.push_back(std::move(added));
    showDocument(opened.size() - 1);
}

void Workbench::startAfresh() {
    selected.reset();
    edits = {};
    followedSource = document().text;
    if (document().isRecorded) {
        showRecording();
    } else {
        runner.forget();
        run();
    }
}

void Workbench::showRecording() {
    const Recording& recording = *document().origin;
    typingPause.stop();
    followedReport.reset();
    runner.showRecorded(recording.result);
    // An error in another launch must not lead away from the only picture.
    selected.stayOnLaunch();
    if (recording.request.viewedLaunch != 0) {
        selected.showLaunch(*recording.result.report, recording.request.viewedLaunch);
    }
    takeResult();
}

void Workbench::rewrite(const std::string& text) {
    opened[current].text = text;
    run();
}

void Workbench::takeResult() {
    concealment.update(wholeResult());
    const RunResult& latest = result();
    if (latest.report && latest.report != followedReport) {
        followedReport = latest.report;
        const bool sameSource = latest.source == followedSource;
        const Status status = latest.report->status;
        if (status != Status::CompileError) {
            followedSource = latest.source;
        }
        const std::string& kernel = document().settings.kernel;
        if (status == Status::BadUsage && !sameSource && !kernel.empty() &&
            (!latest.outline || latest.outline == edits.outline() ||
             std::ranges::count(latest.outline->kernels, kernel, &KernelOutline::name) == 0)) {
            // The edit took away the kernel that the settings name.
            changeSettings([](RunSettings& settings) { settings.chooseKernel(""); });
            return;
        }
        selected.follow(*latest.report, sameSource);
        if (latest.report == latest.lastRun && latest.outline != edits.outline() &&
            latest.source == document().text) {
            edits = {latest.outline, latest.source};
        }
    }
    runner.fetchSelection();
    emit changed();
}

}  // namespace warplens
