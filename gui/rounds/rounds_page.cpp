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
    std::map<std::pair<uint32_t, uint32_t>, int64_t> firstRead;
    return std::ranges::any_of(scene.picture().accesses, [&](const Access& access) {
        if (access.kind() != AccessKind::Read) {
            return scene.array(access.array()).space == Space::Shared;
        }
        return firstRead.try_emplace({access.thread(), access.array()}, access.index())
                   .first->second != access.index();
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
    bool unordered = false;
    bool early = false;
    for (const RoundRow& row : rounds.rows) {
        unordered = unordered || isUnordered(row);
        for (const RoundCell& cell : row.cells) {
            early = early || std::ranges::any_of(cell.arrows, &Arrow::early);
        }
    }
    QStringList sentences{
        tr("%1, in %2. Where a cell is grey, no thread writes it.")
            .arg(name, Words::counted(rounds.rows.back().round, tr("round"), tr("rounds")))};
    if (early) {
        sentences << tr("A red cell was made from a value that was read too early.");
    } else if (unordered) {
        sentences << tr("No barrier guards the red arrows.");
    }
    if (rounds.cut) {
        sentences << tr("Only the first rounds and elements are drawn.");
    }
    return sentences.join(' ');
}

}  // namespace warplens
