#include "gui/time/finding_actions.h"

#include "gui/orders/orders_page.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/time/time_bar.h"

namespace warplens {

QWidget* makeFindingActions(Workbench& workbench, const Finding& finding) {
    if (finding.launch < 0 || finding.threads.empty() || finding.severity == Severity::Note ||
        workbench.document().isRecorded || workbench.isOnGpu()) {
        return nullptr;
    }
    auto* actions = new QWidget;
    QHBoxLayout* row = makeRow({}, 6);
    row->setContentsMargins({});
    actions->setLayout(row);
    if (OrdersPage::canShow(workbench, &finding)) {
        QPushButton* orders = makeButton(TimeBar::tr("Show both orders"), "bothOrders", "small");
        QObject::connect(orders, &QPushButton::clicked, &workbench,
                         [&workbench] { workbench.showView("orders"); });
        row->addWidget(orders);
    }
    QPushButton* moment = makeButton(TimeBar::tr("Go to its step"), "findingMoment", "small");
    QObject::connect(moment, &QPushButton::clicked, &workbench, [&workbench, finding] {
        workbench.showView("map");
        workbench.stepper().pause();
        workbench.stepper().goToFinding(finding);
    });
    row->addWidget(moment);
    row->addStretch(1);
    return actions;
}

}  // namespace warplens
