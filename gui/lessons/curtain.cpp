#include "gui/lessons/curtain.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QStackedWidget>

namespace warplens {

QWidget* Curtain::around(QWidget* panel, const Workbench& workbench, Hidden from) {
    QLabel* notice = makeParagraph(from == Hidden::Findings ? tr("The findings are hidden.")
                                                            : tr("The results are hidden."),
                                   "placeholder");
    QLabel* key = makeParagraph(tr("F2 reveals"), "hint");
    auto* cover = named(withRole(new QFrame, "card"),
                        from == Hidden::Findings ? "findingsCurtain" : "resultsCurtain");
    QVBoxLayout* column = makeColumn(cover, {8, 4, 8, 4}, 2);
    column->addStretch(1);
    for (QLabel* label : {notice, key}) {
        label->setAlignment(Qt::AlignCenter);
        column->addWidget(label);
    }
    column->addStretch(1);

    auto* stack = new QStackedWidget;
    stack->addWidget(panel);
    stack->addWidget(cover);
    QObject::connect(&workbench, &Workbench::changed, stack, [&workbench, stack, from] {
        const RunResult& result = workbench.result();
        // Why nothing ran is never hidden.
        const bool ran = !result.report || result.report == result.lastRun;
        stack->setCurrentIndex(workbench.hidden() >= from && (ran || from == Hidden::Results) ? 1
                                                                                              : 0);
    });
    return stack;
}

}  // namespace warplens
