// All that the window shows, and the only way to change it. Panels call the methods below and
// redraw on changed(): from a document to a request, to a result, to the views.
#pragma once

#include "gui/lessons/lesson.h"
#include "gui/state/background_runs.h"
#include "gui/state/pinned_run.h"
#include "gui/state/runner.h"
#include "gui/state/sync_edits.h"

#include <deque>
#include <functional>

namespace warplens {

class Inquiries;
class Stepper;

class Workbench : public QObject {
    Q_OBJECT
public:
    explicit Workbench(const QString& enginePath, QObject* parent = nullptr);
    ~Workbench() override;

    /// Every document opened so far keeps its edits and settings here.
    [[nodiscard]] const std::deque<Document>& documents() const { return opened; }
    [[nodiscard]] const Document& document() const { return opened[current]; }
    /// Without what is hidden.
    [[nodiscard]] const RunResult& result() const {
        return hidden() == Hidden::Nothing ? runner.result() : concealment.result();
    }
    [[nodiscard]] const RunResult& wholeResult() const { return runner.result(); }
    [[nodiscard]] Hidden hidden() const { return concealment.level(); }
    [[nodiscard]] const SyncEdits& syncEdits() const { return edits; }
    [[nodiscard]] const Focus& focus() const { return selected.focus(); }
    [[nodiscard]] Selection& selection() { return selected; }
    /// The launch that the selection is on; null where there is none.
    [[nodiscard]] const Launch* launch() const;
    /// The selected finding; null where there is none.
    [[nodiscard]] const Finding* finding() const;
    /// The drawn launch at the shown step, or else as it ends.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const;
    [[nodiscard]] Stepper& stepper() const { return *time; }
    [[nodiscard]] Inquiries& inquiries() const { return *questions; }
    /// The story of the first selected thread; null until it has come.
    [[nodiscard]] std::shared_ptr<const ThreadStory> story() const;
    /// The report is about the text as it is now.
    [[nodiscard]] bool reportFitsText() const { return result().source == document().text; }
    [[nodiscard]] bool isSlow() const { return runner.isSlow(); }
    /// The result is up to date with the text, the settings and the selection.
    [[nodiscard]] bool isSettled() const { return !typingPause.isActive() && runner.isSettled(); }

    [[nodiscard]] const Computer& computer() const { return runner.computer(); }
    /// The GPU of that computer; empty until the engine has said.
    [[nodiscard]] const std::optional<Card>& card() const { return runner.card(); }
    [[nodiscard]] bool hasUsableGpu() const;
    /// Of a saved run, where it was recorded; else the user's choice.
    [[nodiscard]] bool isOnGpu() const;
    [[nodiscard]] bool isTrying() const { return runner.isTrying(); }
    [[nodiscard]] bool canTry() const;

    [[nodiscard]] bool canReplay() const {
        return runner.canReplay() && hidden() != Hidden::Results;
    }
    /// As Runner::ask.
    void replay(Purpose purpose, const Runner::Adjust& adjust, Runner::Reply reply) {
        runner.ask(purpose, adjust, std::move(reply));
    }

    /// What runs the document as it is now, with the selected launch as the viewed one.
    [[nodiscard]] Request request() const;
    [[nodiscard]] BackgroundRuns& backgroundRuns() { return background; }
    /// Null where none is. It stays through edits, and when another document is shown.
    [[nodiscard]] const std::shared_ptr<const PinnedRun>& pinned() const { return kept; }
    /// The shown run is over, and is that of the document as it is now.
    [[nodiscard]] bool canPin() const;
    /// Pins the shown run.
    void pin();
    /// Null takes the pin away.
    void setPinned(std::shared_ptr<const PinnedRun> run);

    void showDocument(size_t place);
    /// Shows the step's version with the step's settings, and hides what the step hides.
    void showStep(const std::shared_ptr<const Lesson>& lesson, const LessonStep& step);
    /// Another version of the shown lesson.
    void showVersion(size_t version);
    /// It holds for any document, until it is changed.
    void hide(Hidden level);
    void newDocument();
    /// Shows it, in place of an unedited document of the same file.
    void restore(Document unsaved);
    /// Both give the reason of a failure, and nothing on success.
    [[nodiscard]] std::optional<QString> open(const QString& path);
    [[nodiscard]] std::optional<QString> save(const QString& path);
    /// Back to the saved text and, for a lesson, its own settings; or to the saved run.
    void revert();

    /// Runs after a pause in the typing.
    void type(std::string text);
    /// Another program took the text's place, so nothing chosen for the old one applies.
    void replaceProgram(std::string text);
    void toggleSyncPoint(size_t point);
    void addBarrier(size_t slot);
    /// Does nothing once the text differs from the one that the offer was made for.
    void accept(const Offer& offer);
    void changeSettings(const std::function<void(RunSettings&)>& change);
    /// An empty name is the whole program.
    void chooseKernel(const std::string& name);
    /// Takes back the sizes and arguments that the user set.
    void resetSetup();

    void useComputer(Computer other);
    void useGpu(bool wanted);
    /// Runs the selected launch unchecked on the GPU, `repeats` times in each build.
    void tryOnHardware(uint32_t repeats);

    /// A saved run gives way to the engine's.
    void run();
    void stop() { runner.stop(); }

    /// Brings the page or tab of this object name to the front, where it is offered.
    void showView(const QString& name) { emit viewWanted(name); }

signals:
    /// Another document is shown; changed() follows.
    void documentSwitched();
    void changed();
    /// Only the stepper has changed, and with it scene().
    void stepped();
    void viewWanted(const QString& name);
    /// open() has read them, and leaves it to the receiver which step to show.
    void lessonsOpened(const Course& lessons, bool isFolder);
    /// It was opened or saved.
    void fileUsed(const QString& path);

private:
    [[nodiscard]] std::optional<QString> openLessons(const QString& path);
    /// The place of that version's document, which is made where there is none.
    size_t placeFor(const std::shared_ptr<const Lesson>& lesson, size_t version);
    void add(Document added);
    void startAfresh();
    void showRecording();
    void rewrite(const std::string& text);
    void takeResult();

    std::deque<Document> opened;
    size_t current = 0;
    bool onGpu = false;
    Selection selected;
    Runner runner;
    BackgroundRuns background;
    std::shared_ptr<const PinnedRun> kept;
    std::unique_ptr<Stepper> time;
    std::unique_ptr<Inquiries> questions;
    Concealment concealment;
    SyncEdits edits;
    QTimer typingPause;
    std::shared_ptr<const Report> followedReport;
    std::string followedSource;
};

}  // namespace warplens
