#include "gui/editor/source_editor.h"

#include "gui/editor/barrier_margin.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QScopedValueRollback>

namespace warplens {
namespace {

/// For each line, the first value that the thread's index variables took there.
std::map<uint32_t, QString> variableNotes(const ThreadStory& story) {
    std::map<uint32_t, QString> notes;
    const auto add = [&](const std::vector<Derivation>& derivations, uint32_t accessLine) {
        for (const Derivation& derivation : derivations) {
            // "index" and "first index" stand for brackets, but a variable may be called index too.
            const bool isVariable = derivation.name.find(' ') == std::string::npos &&
                                    (derivation.name != "index" || derivation.line != accessLine);
            if (isVariable && derivation.line != 0 && !derivation.result.empty()) {
                notes.try_emplace(derivation.line, QString::fromStdString(derivation.name + " = " +
                                                                          derivation.result));
            }
        }
    };
    for (const ThreadStep& step : story.steps) {
        add(step.derivations, step.line);
    }
    add(story.derivations, 0);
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
    theme::onChange(this, [this] { markFocus(); });
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        const QScopedValueRollback following(followingDocument, true);
        editEnd.stop();
        load(workbench.document().text);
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
        setLineNotes({});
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
    const auto story = workbench.story();
    setLineNotes(story && !result.stale ? variableNotes(*story) : std::map<uint32_t, QString>());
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
