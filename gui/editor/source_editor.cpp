#include "gui/editor/source_editor.h"

#include "gui/editor/barrier_margin.h"
#include "gui/state/stepper.h"
#include "gui/state/story_reading.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"
#include "gui/window/commands.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScopedValueRollback>

namespace warplens {
namespace {

/// Each variable stands beside the line that gave it its value.
std::map<uint32_t, QString> variableNotes(const std::vector<VariableValue>& variables) {
    std::map<uint32_t, QString> notes;
    for (const VariableValue& variable : variables) {
        if (variable.line != 0) {
            QString& note = notes[variable.line];
            note += (note.isEmpty() ? "" : ", ") +
                    QString::fromStdString(variable.name + " = " + variable.value);
        }
    }
    return notes;
}

}  // namespace

SourceEditor::SourceEditor(Workbench& bench) : workbench(bench) {
    setAccessibleName(tr("Source code"));
    new BarrierMargin(bench, *this);
    editEnd.setSingleShot(true);
    connect(&editEnd, &QTimer::timeout, this, &SourceEditor::handOver);
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this,
            [this](int /*position*/, int kind, const char* /*text*/, int size) {
                noteModification(kind, size);
            });
    connect(this, &QsciScintilla::marginClicked, this,
            [this](int /*margin*/, int line) { selectFindingOn(line + 1); });
    connect(&workbench, &Workbench::changed, this, &SourceEditor::refresh);
    connect(&workbench, &Workbench::stepped, this, &SourceEditor::showStep);
    addCommand(this, Menu::Run, tr("Run to the cursor's line"), Qt::CTRL | Qt::Key_F8, [this] {
        int line = 0;
        int column = 0;
        getCursorPosition(&line, &column);
        workbench.stepper().runToLine(line + 1);
    });
    theme::onChange(this, [this] { markFocus(); });
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        const QScopedValueRollback following(followingDocument, true);
        editEnd.stop();
        load(workbench.document().text);
        // A saved run comes back with the same report, and the new text has no marks.
        markedReport.reset();
        untouched = true;
    });
}

void SourceEditor::noteModification(int kind, int size) {
    if (followingDocument || (kind & (SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT)) == 0) {
        return;
    }
    constexpr int shortestProgram = 16;
    constexpr int leftovers = 4;
    const bool inserted = (kind & SC_MOD_INSERTTEXT) != 0 && (kind & SC_PERFORMED_USER) != 0;
    replacedAll = inserted && size >= shortestProgram && length() - size <= leftovers;
    editEnd.start(0);
}

void SourceEditor::handOver() {
    untouched = replacedAll;
    if (replacedAll) {
        workbench.replaceProgram(bytes());
    } else {
        workbench.type(bytes());
    }
}

void SourceEditor::refresh() {
    if (editEnd.isActive()) {
        return;
    }
    const std::string& source = workbench.document().text;
    if (source != bytes()) {
        const QScopedValueRollback following(followingDocument, true);
        rewrite(source);
    }
    // Marks move with their lines as the user types, so old ones are better than misplaced ones.
    const RunResult& result = workbench.result();
    if (result.report && result.source != source) {
        showStep();
        return;
    }
    const bool newReport = result.report != markedReport;
    if (newReport) {
        markedReport = result.report;
        markFindings();
    }
    if (newReport || workbench.focus() != markedFocus) {
        markFocus();
    }
    showStep();
}

void SourceEditor::showStep() {
    const bool fits = workbench.reportFitsText() && !workbench.result().stale;
    const Step* step = fits ? workbench.stepper().step() : nullptr;
    if (const uint32_t line = step != nullptr ? step->line() : 0; line != stepLine()) {
        markStep(line);
        if (line != 0) {
            revealLine(line);
        }
    }
    const auto story = fits ? workbench.story() : nullptr;
    std::map<uint32_t, QString> shown;
    if (story) {
        shown = variableNotes(StoryReading(workbench, *story).variables);
    }
    if (step != nullptr) {
        for (const auto& [line, count] : workbench.stepper().waitingThreads()) {
            shown[line] = Words::counted(count, tr("thread waits"), tr("threads wait"));
        }
        shown.erase(0);
    }
    setLineNotes(std::move(shown));
}

void SourceEditor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const long position = event->reason() == QContextMenuEvent::Mouse
                              ? SendScintilla(SCI_POSITIONFROMPOINT, event->x(), event->y())
                              : SendScintilla(SCI_GETCURRENTPOS);
    const auto line = static_cast<uint32_t>(SendScintilla(SCI_LINEFROMPOSITION, position) + 1);
    auto* runTo = new QAction(tr("Run to line %1").arg(line), menu);
    runTo->setEnabled(workbench.stepper().obstacle().isEmpty());
    connect(runTo, &QAction::triggered, this,
            [this, line] { workbench.stepper().runToLine(line); });
    menu->insertAction(menu->insertSeparator(menu->actions().value(0)), runTo);
    menu->popup(event->globalPos());
}

void SourceEditor::markFindings() {
    clearFindings();
    if (!markedReport || workbench.document().isBlank()) {
        return;
    }
    for (const Finding& finding : markedReport->findings) {
        if (finding.severity != Severity::Note && workbench.document().holds(finding)) {
            markFinding(finding, markedReport->status == Status::CompileError);
        }
    }
}

void SourceEditor::markFocus() {
    const Focus& focus = workbench.focus();
    const Finding* finding = workbench.finding();
    const bool elsewhere =
        finding != nullptr && focus.line == finding->line && !workbench.document().holds(*finding);
    const uint32_t line = elsewhere ? 0 : focus.line;
    if (finding != nullptr) {
        lightLine(line, severityColour(finding->severity), finding->relatedLines);
    } else {
        lightLine(line, theme::accent, {});
    }
    const bool clicked = focus.click != 0 && focus.click != markedFocus.click;
    if (line != 0 && (clicked || untouched)) {
        revealLine(line);
        untouched = false;
    }
    markedFocus = focus;
}

void SourceEditor::selectFindingOn(uint32_t line) {
    if (!markedReport) {
        return;
    }
    const auto found = std::ranges::find(markedReport->findings, line, &Finding::line);
    if (found != markedReport->findings.end()) {
        workbench.selection().selectFinding(*markedReport, found - markedReport->findings.begin());
    }
}

}  // namespace warplens
