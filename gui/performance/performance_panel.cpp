#include "gui/performance/performance_panel.h"

#include "gui/performance/lanes_page.h"
#include "gui/performance/occupancy_page.h"
#include "gui/performance/request_page.h"
#include "gui/performance/traffic_page.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace warplens {

PerformancePanel::PerformancePanel(Workbench& bench)
    : workbench(bench), buttons(new QButtonGroup(this)), pages(new QStackedWidget),
      notice(named(makeParagraph({}, "hint"), "coverage")), heading(makeRow({}, 3)) {
    setObjectName("performance");
    const std::initializer_list<std::pair<ProfilePage*, QString>> titled{
        {new RequestPage(bench, "sectors", Space::Global), tr("Sectors")},
        {new RequestPage(bench, "banks", Space::Shared), tr("Banks")},
        {new LanesPage(bench), tr("Lanes")},
        {new TrafficPage(bench), tr("Traffic")},
        {new OccupancyPage(bench), tr("Occupancy")}};
    QHBoxLayout* row = makeRow({}, 0);
    for (const auto& [page, title] : titled) {
        const int place = pages->addWidget(page);
        const char* inner = place == 0 ? "left" : "middle";
        QPushButton* button = makeButton(title, "show." + page->objectName(),
                                         place + 1 == std::ssize(titled) ? "right" : inner);
        button->setCheckable(true);
        button->setChecked(place == 0);
        buttons->addButton(button, place);
        row->addWidget(button);
    }
    notice->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    heading->setContentsMargins(10, 0, 10, 0);
    heading->addLayout(row);
    heading->addWidget(notice);
    QVBoxLayout* column = makeColumn(this, {0, 6, 0, 2}, 4);
    column->addLayout(heading);
    column->addWidget(pages, 1);
    QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    policy.setRetainSizeWhenHidden(true);
    pages->setSizePolicy(policy);

    connect(buttons, &QButtonGroup::idClicked, this, [this](int place) {
        pages->setCurrentIndex(place);
        refresh();
    });
    connect(&workbench, &Workbench::changed, this, &PerformancePanel::refresh);
    connect(&workbench, &Workbench::viewWanted, this, &PerformancePanel::showPage);
    connect(&workbench, &Workbench::documentSwitched, this, [this] { profile.reset(); });
}

bool PerformancePanel::isOffered(const Workbench& workbench) {
    return workbench.launch() != nullptr && workbench.launch()->ran &&
           !workbench.document().isRecorded;
}

void PerformancePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PerformancePanel::resizeEvent(QResizeEvent* /*event*/) {
    const bool isNarrow = width() < theme::px(560);
    heading->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    heading->setStretchFactor(notice, isNarrow ? 0 : 1);
}

void PerformancePanel::showPage(const QString& name) {
    for (int place = 0; place < pages->count(); ++place) {
        if (pages->widget(place)->objectName() == name) {
            buttons->button(place)->click();
            workbench.showView(objectName());
        }
    }
}

void PerformancePanel::fetch() {
    const std::shared_ptr<const Report>& run = workbench.result().lastRun;
    const uint32_t launch = workbench.selection().page().launch;
    const bool isSameRun =
        run == askedRun ||
        (askedRun && run && askedRun->status == Status::Running && run->status == Status::Running);
    if (!workbench.canReplay() || (isSameRun && launch == askedLaunch)) {
        return;
    }
    askedRun = run;
    askedLaunch = launch;
    workbench.replay(
        Purpose::Profile,
        [](Request& request) {
            request.order = Order::Lockstep;
            request.onGpu = false;
        },
        [this](wire::BodyUnion& body) {
            hasFailed = body.AsProfile() == nullptr;
            profile = hasFailed ? nullptr : share(*body.AsProfile());
        });
}

QString PerformancePanel::coverage() const {
    if (!profile) {
        return hasFailed ? tr("This launch could not be counted.") : tr("Counting…");
    }
    const QString all = Words::counted(profile->shape.grid.count(), tr("block"), tr("blocks"));
    return profile->cut || profile->blocks < profile->shape.grid.count()
               ? tr("Counted up to block %1 of %2").arg(Words::number(profile->blocks), all)
               : tr("Counted over %1").arg(all);
}

void PerformancePanel::refresh() {
    if (!isVisible()) {
        return;
    }
    fetch();
    notice->setText(coverage());
    pages->setVisible(profile != nullptr);
    pages->setEnabled(!workbench.result().stale);
    if (profile) {
        static_cast<ProfilePage*>(pages->currentWidget())->present(profile);
    }
}

}  // namespace warplens
