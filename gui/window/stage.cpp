#include "gui/window/stage.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QTabBar>
#include <QTabWidget>

namespace warplens {

Stage::Stage(const Workbench& workbench) : tabs(named(new QTabWidget, "stage")) {
    withRole(this, "card");
    tabs->setAccessibleName(tr("Views of the run"));
    makeColumn(this, {3, 2, 3, 3}, 0)->addWidget(tabs, 1);
    connect(&workbench, &Workbench::changed, this, &Stage::refresh);
    connect(&workbench, &Workbench::viewWanted, this, &Stage::showPage);
    connect(&workbench, &Workbench::documentSwitched, this, [this] { tabs->setCurrentIndex(0); });
}

void Stage::addPage(QWidget* page, const QString& title, std::function<bool()> isOffered) {
    tabs->addTab(page, title);
    conditions.push_back(std::move(isOffered));
}

void Stage::addFooter(QWidget* footer) {
    layout()->addWidget(footer);
}

void Stage::refresh() {
    int offered = 0;
    for (int place = 0; place < tabs->count(); ++place) {
        const bool isOffered = !conditions[place] || conditions[place]();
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
