#include "gui/rounds/rounds_page.h"

#include "gui/rounds/rounds_view.h"
#include "gui/state/inquiries.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

/// Some thread reads two elements of one array, or writes to shared memory.
bool combinesValues(const Scene& scene) {
    std::vector<std::vector<std::optional<int64_t>>> firstReads(scene.picture().arrays.size());
    return std::ranges::any_of(scene.picture().accesses, [&](const Access& access) {
        if (access.kind() != AccessKind::Read) {
            return scene.array(access.array()).space == Space::Shared;
        }
        firstReads[access.array()].resize(scene.drawnThreads());
        std::optional<int64_t>& first = firstReads[access.array()][access.thread()];
        first = first.value_or(access.index());
        return first != access.index();
    });
}

}  // namespace

RoundsPage::RoundsPage(Workbench& bench)
    : workbench(bench), view(new RoundsView(bench)),
      heading(named(makeParagraph({}, "hint"), "roundsHeading")),
      values(makeButton(tr("Values"), "roundValues", "small")) {
    setObjectName("rounds");
    values->setCheckable(true);
    values->setToolTip(tr("Cells that are wide enough for their values"));
    QHBoxLayout* row = makeRow({heading, values});
    row->setStretch(0, 1);
    row->setContentsMargins(12, 3, 6, 0);
    QVBoxLayout* column = makeColumn(this, {}, 2);
    column->addLayout(row);
    column->addWidget(view, 1);
    connect(values, &QPushButton::toggled, view, &RoundsView::setWide);
    connect(view, &RoundsView::arranged, this, [this] { values->setVisible(!view->fitsValues()); });
    connect(&workbench, &Workbench::changed, this, &RoundsPage::refresh);
}

bool RoundsPage::isOffered() {
    if (const auto& scene = workbench.result().scene; scene != judged) {
        judged = scene;
        combines = scene && combinesValues(*scene);
    }
    return combines && !workbench.isOnGpu() && !workbench.document().isRecorded;
}

void RoundsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void RoundsPage::refresh() {
    const Scene* scene = workbench.result().scene.get();
    if (!isVisible() || scene == nullptr || scene->drawnThreads() == 0) {
        return;
    }
    const Focus& focus = workbench.focus();
    if (!focus.threads.empty() && scene->draws(focus.block())) {
        block = focus.block();
    } else if (!scene->draws(block)) {
        block = scene->picture().blocks.front();
    }
    const auto rounds = workbench.inquiries().rounds(block);
    // The rounds of the run before stay until these have come, so that a slider causes no flicker.
    if (rounds || (workbench.canReplay() && !workbench.inquiries().awaits(Purpose::Rounds))) {
        view->setRounds(rounds);
        heading->setText(rounds ? summary(*rounds) : tr("The replay did not come to this launch."));
    } else if (view->rounds() == nullptr) {
        heading->setText(tr("Following the values…"));
    }
}

QString RoundsPage::summary(const Rounds& rounds) const {
    const QString name =
        Words::capitalised(Words::block(workbench.result().scene->shape().grid, rounds.block));
    if (rounds.rows.empty()) {
        return tr("%1 writes nothing.").arg(name);
    }
    std::set<CellTrouble> troubles;
    for (const auto& [cell, trouble] : view->troubles()) {
        troubles.insert(trouble);
    }
    QStringList sentences{
        tr("%1, in %2.")
            .arg(name, Words::counted(rounds.rows.back().round, tr("round"), tr("rounds")))};
    if (!troubles.contains(CellTrouble::Early) && std::ranges::any_of(rounds.rows, isUnordered)) {
        sentences << tr("No barrier guards the red arrows.");
    }
    // In the order of the enumeration.
    const std::array told{
        QString(),
        tr("A red cell was made from a value that was read too early."),
        tr("Red arrows come from outside the array."),
        tr("Amber arrows come from elements that nothing has set."),
        tr("Another block writes the red cells, and no barrier holds between blocks."),
        tr("Cells with a red mark race: one thread can write them while another uses them.")};
    for (const CellTrouble trouble : troubles) {
        sentences << told.at(static_cast<size_t>(trouble));
    }
    if (sentences.size() == 1) {
        sentences << tr("Where a cell is grey, no thread writes it.");
    }
    if (view->isTangled()) {
        sentences << tr("Click a cell for its arrows.");
    }
    if (rounds.cut) {
        sentences << tr("Some rounds, elements or arrows are left out.");
    }
    return sentences.join(' ');
}

}  // namespace warplens
