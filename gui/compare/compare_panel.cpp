#include "gui/compare/compare_panel.h"

#include "gui/compare/alternatives.h"
#include "gui/compare/compared_map.h"
#include "gui/compare/comparison.h"
#include "gui/compare/diff_view.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QMenu>

namespace warplens {
namespace {

/// Those that `other` lacks stand out.
QString markedAgainst(const QStringList& own, const QStringList& other) {
    QStringList parts;
    for (const QString& fact : own) {
        parts << (other.contains(fact) ? fact.toHtmlEscaped()
                                       : QString("<b style='color:%1'>%2</b>")
                                             .arg(theme::codeKeyword.name(), fact.toHtmlEscaped()));
    }
    return parts.join(" · ");
}

}  // namespace

ComparePanel::ComparePanel(Workbench& bench, ArrayShelf& shelf)
    : workbench(bench), pin(makeButton({}, "pin", "small")),
      others(makeButton(tr("Compare with… "), "compareWith", "link")),
      unpin(makeButton(tr("Unpin"), "unpin", "link")), status(makeLabel(tr("Running…"), "hint")),
      invitation(makeParagraph(
          tr("Pin this run, and then change the source, the sizes or the order, or open another "
             "file. Both runs stand here side by side, with their differences marked."),
          "placeholder")),
      values(named(makeParagraph({}, "body"), "valueDifferences")),
      key(named(makeParagraph({}, "hint"), "compareKey")),
      source{makeLabel(tr("Source"), "heading"), named(new DiffView, "sourceDiff")},
      output{makeLabel({}, "heading"), named(new DiffView, "outputDiff")}, body(makeSides(shelf)) {
    setObjectName("compare");
    invitation->setAlignment(Qt::AlignCenter);
    invitation->setContentsMargins(60, 0, 60, 0);
    QVBoxLayout* column = makeScrollingColumn(this, {10, 5, 10, 5}, 5);
    column->addLayout(makeRow({pin, others, status, nullptr, unpin}, 12));
    column->addWidget(invitation, 1);
    column->addWidget(body, 1);

    auto* menu = new QMenu(this);
    others->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listAlternatives(*menu); });
    const auto pinShown = [this] {
        workbench.backgroundRuns().cancel(others);
        isAwaiting = false;
        workbench.pin();
        workbench.showView("compare");
    };
    connect(pin, &QPushButton::clicked, this, pinShown);
    addCommand(this, Menu::Run, tr("&Pin this run to compare"), {}, pinShown);
    connect(unpin, &QPushButton::clicked, this, [this] { workbench.setPinned(nullptr); });
    connect(&workbench, &Workbench::changed, this, &ComparePanel::refresh);
    theme::onChange(this, [this] {
        compared = {};
        refresh();
    });
}

bool ComparePanel::isOffered(const Workbench& bench) {
    return bench.result().lastRun || bench.pinned();
}

QWidget* ComparePanel::makeSides(ArrayShelf& shelf) {
    auto* both = new QWidget;
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(1);
    for (const int place : {0, 1}) {
        const QString name = place == 0 ? "pinned" : "shown";
        Side& side = sides.at(place) = {named(makeParagraph({}, "strong"), name + "Title"),
                                        named(makeParagraph({}, "hint"), name + "Setup"),
                                        named(makeParagraph({}, "outcome"), name + "Outcome"),
                                        named(new ComparedMap(shelf), name + "Map")};
        side.setup->setTextFormat(Qt::RichText);
        side.outcome->setAlignment(Qt::AlignTop);
        grid->addWidget(side.title, 0, place);
        grid->addWidget(side.setup, 1, place);
        grid->addWidget(side.outcome, 2, place);
        grid->addWidget(side.map, 4, place);
        grid->setColumnStretch(place, 1);
        connect(side.map, &ComparedMap::clicked, this,
                [this](const std::string& array, int64_t index) {
                    for (const Side& each : sides) {
                        each.map->light(array, index);
                    }
                });
    }
    values->setContentsMargins(0, 3, 0, 0);
    grid->addWidget(values, 3, 0, 1, 2);
    key->setTextFormat(Qt::RichText);
    grid->addWidget(key, 5, 0, 1, 2);
    QVBoxLayout* column = makeColumn(both, {}, 3);
    column->addLayout(grid);
    for (QWidget* part : std::initializer_list<QWidget*>{source.heading, source.diff,
                                                         output.heading, output.diff}) {
        column->addWidget(part);
    }
    column->addStretch(1);
    return both;
}

void ComparePanel::listAlternatives(QMenu& menu) {
    menu.clear();
    for (const Alternative& other : Alternative::of(workbench)) {
        menu.addAction(other.title, this, [this, other] { pinRunOf(other); });
    }
}

void ComparePanel::pinRunOf(const Alternative& other) {
    BackgroundRuns& runs = workbench.backgroundRuns();
    runs.cancel(others);
    isAwaiting = true;
    runs.run(other.request, others, [this, other](const RunResult& result) {
        isAwaiting = false;
        PinnedRun run{other.title, other.request, result};
        workbench.setPinned(share(run));
    });
    refresh();
}

void ComparePanel::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    fitMaps();
}

void ComparePanel::fitMaps() {
    // The maps end with the first screen, and the diffs follow below.
    const int side = width() / 2 - theme::px(24);
    const int words =
        std::max(sides[0].outcome->heightForWidth(side), sides[1].outcome->heightForWidth(side)) +
        values->heightForWidth(2 * side) + (key->isHidden() ? 0 : key->heightForWidth(2 * side));
    for (const Side& own : sides) {
        own.map->setFixedHeight(std::max(theme::px(170), height() - theme::px(76) - words));
    }
}

void ComparePanel::showEvent(QShowEvent* event) {
    QScrollArea::showEvent(event);
    refresh();
}

void ComparePanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const bool hasPin = workbench.pinned() != nullptr;
    pin->setText(hasPin ? tr("Pin this run instead") : tr("Pin this run"));
    pin->setEnabled(workbench.canPin());
    others->setEnabled(workbench.canPin() && !workbench.document().isRecorded);
    unpin->setVisible(hasPin);
    status->setVisible(isAwaiting);
    invitation->setVisible(!hasPin);
    const RunResult& result = workbench.result();
    body->setVisible(hasPin && result.lastRun);
    // The settings are ahead of the result while a run is under way.
    if (!hasPin || !workbench.canPin()) {
        return;
    }
    followLaunch();
    const std::tuple now(followed, result.lastRun, result.scene);
    if (std::exchange(compared, now) != now) {
        compare(*followed, {workbench.document().title, workbench.request(), result});
    }
}

void ComparePanel::followLaunch() {
    const uint32_t launch = workbench.selection().page().launch;
    if (origin == workbench.pinned() && launch == followedLaunch) {
        return;
    }
    workbench.backgroundRuns().cancel(this);
    followed = origin = workbench.pinned();
    followedLaunch = launch;
    if (launch == origin->request.viewedLaunch || launch >= origin->result.lastRun->launchCount ||
        origin->isRecorded) {
        return;
    }
    Request picture = origin->request;
    picture.purpose = Purpose::Picture;
    picture.viewedLaunch = launch;
    picture.firstBlock = 0;
    workbench.backgroundRuns().run(picture, this, [this](const RunResult& result) {
        PinnedRun run = *origin;
        run.result.scene = result.scene;
        followed = share(run);
        refresh();
    });
}

void ComparePanel::compare(const PinnedRun& left, const PinnedRun& right) {
    const std::array setups{Comparison::setup(left), Comparison::setup(right)};
    for (const size_t place : {0, 1}) {
        const PinnedRun& run = place == 0 ? left : right;
        const Side& side = sides.at(place);
        const QStringList outcome = Comparison::outcome(*run.result.lastRun);
        const bool hasError = std::ranges::count(run.result.lastRun->findings, Severity::Error,
                                                 &Finding::severity) != 0;
        side.title->setText((place == 0 ? tr("Pinned: %1") : tr("Now: %1")).arg(run.title));
        side.setup->setText(markedAgainst(setups.at(place), setups.at(1 - place)));
        side.outcome->setText(outcome.isEmpty() ? tr("✓ No mistakes in this run")
                                                : outcome.join('\n'));
        const char* tone = hasError ? "error" : "warning";
        setTone(side.outcome, outcome.isEmpty() ? "" : tone);
    }
    compareValues(left, right);
    fitMaps();
    source.diff->showDiff(diffLines(left.result.source, right.result.source));
    source.heading->setHidden(source.diff->isHidden());
    output.diff->showDiff(diffLines(left.result.output, right.result.output));
    const bool isSame = left.result.output == right.result.output;
    const QString verdict = isSame ? tr("The output is the same") : tr("The output differs");
    showText(output.heading, isSame && left.result.output.empty() ? QString() : verdict);
}

void ComparePanel::compareValues(const PinnedRun& left, const PinnedRun& right) {
    const std::array scenes{left.result.scene, right.result.scene};
    std::array<std::map<CellId, Difference>, 2> marks;
    QStringList sentences;
    for (const ArrayPair& pair : scenes[0] && scenes[1] ? Comparison::pairs(*scenes[0], *scenes[1])
                                                        : std::vector<ArrayPair>()) {
        sentences << Comparison::sentence(*scenes[0], *scenes[1], pair);
        for (const auto& [index, difference] : pair.differing) {
            marks[0][{pair.places[0], index}] = marks[1][{pair.places[1], index}] = difference;
        }
    }
    showText(values, sentences.join('\n'));
    showText(key, marks[0].empty()
                      ? QString()
                      : tr("<b style='color:%1'>□</b> differs, dashed if only by rounding"
                           " · <span style='color:%2'>■</span> a mistake"
                           " · other colours: the block that wrote it")
                            .arg(theme::codeKeyword.name(), theme::error.name()));
    for (const size_t place : {0, 1}) {
        sides.at(place).map->showScene(scenes.at(place), std::move(marks.at(place)));
    }
}

}  // namespace warplens
