#include "gui/findings/findings_panel.h"

#include "gui/findings/finding_card.h"
#include "gui/fixes/fix_box.h"
#include "gui/fixes/fix_finder.h"
#include "gui/launch/small_offer.h"
#include "gui/launch/value_checks.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"
#include "gui/time/finding_actions.h"

namespace warplens {
namespace {

/// One wrong brace can give hundreds of errors, of which only the first matter.
constexpr size_t mostCards = 60;

/// A mistake that only the sizes hide is no error in this run, but is not to be missed.
bool isFolded(const Finding& finding) {
    return finding.severity == Severity::Note && finding.kind != "coincidence";
}

bool asksForName(const Report& report) {
    return !report.findings.empty() &&
           std::ranges::any_of(report.findings.front().offers,
                               [](const Offer& offer) { return !offer.setting.empty(); });
}

/// A lesson's author has seen to it that what is guessed is what was meant.
Finding withoutGuess(Finding finding) {
    if (!std::exchange(finding.guess, {}).empty()) {
        std::erase_if(finding.offers, [](const Offer& offer) { return !offer.setting.empty(); });
    }
    return finding;
}

uint64_t countOf(const Report& report, Severity severity) {
    return std::ranges::count(report.findings, severity, &Finding::severity);
}

}  // namespace

FindingsPanel::FindingsPanel(Workbench& bench)
    : workbench(bench), fixes(new FixFinder(bench, this)),
      verdict(named(makeParagraph({}, "strong"), "verdict")),
      reason(named(makeParagraph({}, "body"), "reason")), mistakes(makeColumn(nullptr, {}, 6)),
      unfold(makeButton({}, "notes", "link")), notes(new QWidget),
      summary(named(makeParagraph({}, "hint"), "summary")) {
    makeColumn(notes, {}, 6);
    QVBoxLayout* column = makeScrollingColumn(this, {10, 7, 10, 8}, 7);
    column->addWidget(verdict);
    column->addWidget(reason);
    column->addWidget(new SmallOffer(bench));
    column->addWidget(summary);
    column->addLayout(mistakes);
    column->addWidget(new ValueChecks(bench));
    column->addWidget(unfold);
    column->addWidget(notes);
    column->addStretch(1);

    connect(unfold, &QPushButton::clicked, this, [this] {
        notesOpen = !notesOpen;
        showNotes();
    });
    connect(&workbench, &Workbench::documentSwitched, this, [this] { notesOpen = false; });
    connect(&workbench, &Workbench::changed, this, &FindingsPanel::refresh);
}

void FindingsPanel::refresh() {
    const Document& document = workbench.document();
    const auto report = document.isBlank() ? nullptr : workbench.result().report;
    if (report != listed) {
        listed = report;
        listFindings();
        if (report && report->status == Status::BadUsage) {
            ensureVisible(0, 0);
        }
    }
    showVerdict();
    showNotes();
    std::optional<size_t> open = workbench.focus().finding;
    if (!open && report && report != workbench.result().lastRun) {
        // The selection stays with the dimmed picture, but why nothing ran needs no click.
        open = 0;
    }
    for (size_t place = 0; place < cards.size(); ++place) {
        cards[place]->setSelected(open == place);
        cards[place]->enableOffers(workbench.reportFitsText());
    }
    showSummary();
    if (workbench.focus().click != lastClick) {
        lastClick = workbench.focus().click;
        if (const Finding* chosen = workbench.finding(); chosen != nullptr && isFolded(*chosen)) {
            notesOpen = true;
            showNotes();
        }
        // Later, since the cards take their new heights only in the event loop.
        QTimer::singleShot(0, this, &FindingsPanel::revealSelected);
    }
}

void FindingsPanel::revealSelected() {
    const std::optional<size_t> place = workbench.focus().finding;
    if (place && *place < cards.size() && cards[*place]->isVisible()) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        const FindingCard* card = cards[*place];
        const int top = card->mapTo(widget(), QPoint()).y();
        constexpr int margin = 6;
        ensureVisible(0, top + card->height(), 0, margin);
        ensureVisible(0, top, 0, margin);
    }
}

void FindingsPanel::listFindings() {
    cards.clear();
    clearLayout(mistakes);
    clearLayout(notes->layout());
    for (size_t place = 0; listed && place < std::min(listed->findings.size(), mostCards);
         ++place) {
        const Finding& finding = listed->findings[place];
        auto* card = new FindingCard(workbench.document().lesson ? withoutGuess(finding) : finding,
                                     workbench.document().holds(finding));
        if (QWidget* buttons = makeFindingActions(workbench, finding)) {
            card->addButtons(buttons);
        }
        if (!finding.fixes.empty()) {
            card->addFix(new FixBox(workbench, *fixes, place));
        }
        connect(card, &FindingCard::chosen, this,
                [this, place] { workbench.selection().selectFinding(*listed, place); });
        connect(card, &FindingCard::offerTaken, &workbench, &Workbench::accept);
        (isFolded(finding) ? notes->layout() : mistakes)->addWidget(card);
        // At once, or the panel would be drawn empty before the card shows by itself.
        card->show();
        cards.push_back(card);
    }
}

void FindingsPanel::showVerdict() {
    if (!listed) {
        verdict->hide();
        reason->hide();
        return;
    }
    QStringList parts;
    if (const uint64_t errors = countOf(*listed, Severity::Error)) {
        parts << Words::counted(errors, tr("error"), tr("errors"));
    }
    if (const uint64_t warnings = countOf(*listed, Severity::Warning)) {
        parts << Words::counted(warnings, tr("warning"), tr("warnings"));
    }
    const bool clean = parts.isEmpty() && listed->status == Status::Finished;
    QString text = parts.join(", ");
    switch (listed->status) {
    case Status::Finished:
        text = clean ? tr("✓ No mistakes in this run") : text;
        break;
    case Status::Running:
        text = parts.isEmpty() ? tr("Running…") : tr("%1 so far").arg(text);
        break;
    case Status::CompileError:
        text = asksForName(*listed) ? tr("A definition was left behind")
                                    : tr("The code does not compile");
        break;
    case Status::BadUsage:
        text = tr("This cannot run as it is set up");
        break;
    default:
        text = parts.isEmpty() ? tr("The run is incomplete")
                               : tr("%1, and the run is incomplete").arg(text);
    }
    showText(verdict, text);
    setTone(verdict, clean ? "success" : "");
    showText(reason, Words::capitalised(QString::fromStdString(listed->reason)));
}

void FindingsPanel::showSummary() {
    QStringList sentences;
    if (listed && listed->status == Status::Finished) {
        const auto gap = std::ranges::find(listed->findings, "untouched-elements", &Finding::kind);
        if (mistakes->count() == 0 && gap != listed->findings.end()) {
            // A wrong index can be in bounds and free of races, and then shows only here.
            sentences << tr("%1. If that is not meant, see the note.")
                             .arg(QString::fromStdString(gap->message));
        }
        if (mistakes->count() == 0 && listed->launchCount > 0) {
            sentences << tr("Checked %1. Other sizes or data can still bring out a mistake.")
                             .arg(
                                 Words::counted(listed->launchCount, tr("launch"), tr("launches")));
        }
        if (listed->exitCode != 0) {
            sentences << tr("The program ended with exit code %1.").arg(listed->exitCode);
        }
    }
    showText(summary, sentences.join(' '));
}

void FindingsPanel::showNotes() {
    const uint64_t count = listed ? std::ranges::count_if(listed->findings, isFolded) : 0;
    unfold->setText((notesOpen ? tr("Hide %1") : tr("Show %1"))
                        .arg(Words::counted(count, tr("note"), tr("notes"))));
    unfold->setVisible(count > 0);
    notes->setVisible(count > 0 && notesOpen);
}

}  // namespace warplens
