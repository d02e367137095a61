#include "gui/window/stage.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QTabBar>
#include <QTabWidget>

namespace warplens {

Stage::Stage(const Workbench& bench)
    : workbench(bench), footers(new QWidget), tabs(named(new QTabWidget, "stage")) {
    withRole(this, "card");
    tabs->setAccessibleName(tr("Views of the run"));
    // Or the widest page, even one that is not offered, would take the editor's room.
    setMinimumWidth(320);
    makeColumn(this, {3, 2, 3, 3}, 0)->addWidget(tabs, 1);
    makeColumn(footers, {}, 0);
    layout()->addWidget(footers);
    connect(&workbench, &Workbench::changed, this, &Stage::refresh);
    connect(&workbench, &Workbench::viewWanted, this, &Stage::showPage);
    connect(&workbench, &Workbench::documentSwitched, this, [this] { tabs->setCurrentIndex(0); });
}

void Stage::addPage(QWidget* page, const QString& title, std::function<bool()> isOffered) {
    tabs->addTab(page, title);
    conditions.push_back(std::move(isOffered));
}

void Stage::addFooter(QWidget* footer) {
    footers->layout()->addWidget(footer);
}

void Stage::refresh() {
    // All but the first page, and the footers, would give away what is hidden.
    const bool hides = workbench.hidden() != Hidden::Nothing;
    footers->setHidden(hides);
    int offered = 0;
    for (int place = 0; place < tabs->count(); ++place) {
        const bool isOffered =
            place == 0 || (!hides && (!conditions[place] || conditions[place]()));
        offered += isOffered ? 1 : 0;
        if (!isOffered && place == tabs->currentIndex()) {
            tabs->setCurrentIndex(0);
        }
        if (tabs->isTabVisible(place) != isOffered) {
            tabs->setTabVisible(place, isOffered);
        }
    }
    tabs->tabBar()->setVisible(offered > 1);
}

void Stage::showPage(const QString& name) {
    refresh();
    for (int place = 0; place < tabs->count(); ++place) {
        if (tabs->widget(place)->objectName() == name && tabs->isTabVisible(place)) {
            tabs->setCurrentIndex(place);
        }
    }
}

}  // namespace warplens
