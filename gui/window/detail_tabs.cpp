#include "gui/window/detail_tabs.h"

#include "gui/hardware/hardware_panel.h"
#include "gui/inspector/inspector_panel.h"
#include "gui/output/output_panel.h"
#include "gui/plots/index_plot.h"
#include "gui/plots/value_plot.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QTabWidget>

namespace warplens {

DetailTabs::DetailTabs(Workbench& bench)
    : workbench(bench), tabs(named(new QTabWidget, "details")),
      inspector(new InspectorPanel(bench)), indexPlot(new IndexPlot(bench)),
      output(new OutputPanel(bench)), hardware(new HardwarePanel(bench)) {
    withRole(this, "card");
    tabs->addTab(named(inspector, "selection"), tr("Selection"));
    tabs->addTab(named(indexPlot, "index"), tr("Index plot"));
    tabs->addTab(named(new ValuePlot(bench), "values"), tr("Values"));
    tabs->addTab(named(output, "output"), {});
    tabs->addTab(named(hardware, "hardware"), {});
    setLayout(makeRow({tabs}));
    layout()->setContentsMargins(3, 2, 3, 3);
    // Queued, since the tabs also change in the middle of a resize.
    connect(tabs, &QTabWidget::currentChanged, this, &DetailTabs::askForRoom, Qt::QueuedConnection);
    connect(tabs, &QTabWidget::tabBarClicked, this, [this] { tabChosen = true; });
    connect(&workbench, &Workbench::documentSwitched, this, [this] { tabChosen = false; });
    connect(&workbench, &Workbench::changed, this, &DetailTabs::refresh);
    connect(&workbench, &Workbench::viewWanted, this, [this](const QString& name) {
        if (auto* view = tabs->findChild<QWidget*>(name);
            tabs->indexOf(view) >= 0 && tabs->isTabVisible(tabs->indexOf(view))) {
            tabs->setCurrentWidget(view);
            tabChosen = true;
        }
    });
}

void DetailTabs::resizeEvent(QResizeEvent* /*event*/) {
    placeInspector();
}

void DetailTabs::placeInspector() {
    constexpr int roomForBoth = 780;
    const bool isTab = tabs->indexOf(inspector) >= 0;
    const bool fitsBoth = width() >= roomForBoth && !hasRoom;
    if (isTab && fitsBoth) {
        auto* row = static_cast<QBoxLayout*>(layout());
        tabs->removeTab(0);
        row->insertWidget(0, inspector, 1);
        row->setStretch(1, 1);
        inspector->show();
    } else if (!isTab && !fitsBoth) {
        layout()->removeWidget(inspector);
        tabs->insertTab(0, inspector, tr("Selection"));
    }
}

void DetailTabs::refresh() {
    // Even the same text has the whole bar laid out again.
    const auto name = [this](int place, const QString& text) {
        if (tabs->tabText(place) != text) {
            tabs->setTabText(place, text);
        }
    };
    name(tabs->indexOf(output), workbench.result().output.empty() ? tr("Output") : tr("Output •"));
    const bool tried = workbench.result().trial != nullptr;
    const int last = tabs->indexOf(hardware);
    const bool offered = tried || (workbench.hasUsableGpu() && !workbench.document().isRecorded);
    name(last, tried ? tr("Hardware •") : tr("Hardware"));
    if (tabs->isTabVisible(last) != offered) {
        tabs->setTabVisible(last, offered);
    }
    askForRoom();
    // A thread or an element that is clicked elsewhere is explained here; a plot keeps its place.
    const Focus& focus = workbench.focus();
    const bool clicked = focus.click != 0 && focus.click != lastClick;
    const bool aboutCell = !focus.finding && (!focus.threads.empty() || !focus.elements.empty());
    lastClick = focus.click;
    const bool inUse = tabs->isAncestorOf(window()->focusWidget());
    tabChosen = tabChosen || (clicked && inUse);
    if (clicked && aboutCell && tabs->indexOf(inspector) >= 0 && !inUse) {
        tabs->setCurrentWidget(inspector);
    } else if (QWidget* telling = mostTellingTab(); telling != nullptr && !tabChosen) {
        tabs->setCurrentWidget(telling);
    }
}

void DetailTabs::askForRoom() {
    // Once lent, the room stays while the tab does, so that a new run makes nothing jump.
    const bool wanted = tabs->currentWidget() == hardware && (hasRoom || workbench.result().trial);
    if (std::exchange(hasRoom, wanted) != wanted) {
        emit roomWanted(wanted);
        placeInspector();
    }
}

QWidget* DetailTabs::mostTellingTab() const {
    const RunResult& result = workbench.result();
    const Focus& focus = workbench.focus();
    if (!result.report || result.stale) {
        return nullptr;
    }
    if (!focus.threads.empty() || !focus.elements.empty()) {
        return tabs->indexOf(inspector) >= 0 ? inspector : indexPlot;
    }
    const bool drawn = result.scene && result.scene->drawnThreads() > 0;
    return drawn && result.output.empty() ? indexPlot : output;
}

}  // namespace warplens
