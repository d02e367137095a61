#include "gui/launch/launch_chooser.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QSpinBox>

namespace warplens {

LaunchChooser::LaunchChooser(Workbench& bench)
    : workbench(bench), list(makeChoice("launch")), repeat(makeSpinBox("repeat", 1, 1)),
      repeats(named(makeLabel({}, "hint"), "repeats")) {
    list->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    list->setMinimumWidth(160);
    list->setMaximumWidth(400);
    list->setAccessibleName(tr("Launch"));
    repeat->setAccessibleName(tr("Repeat"));
    repeat->setToolTip(tr("Which of these launches is drawn"));
    setLayout(makeRow({makeLabel(tr("Launch"), "hint"), list, repeat, repeats}));

    connect(list, &QComboBox::activated, this, [this](int row) { choose(row, 1); });
    connect(repeat, &QSpinBox::valueChanged, this,
            [this](int number) { choose(list->currentIndex(), number); });
    connect(&workbench, &Workbench::changed, this, &LaunchChooser::refresh);
}

void LaunchChooser::refresh() {
    const RunResult& result = workbench.result();
    const bool offered = result.lastRun && !result.setup && !result.lastRun->launches.empty();
    setVisible(offered);
    if (!offered) {
        return;
    }
    if (result.lastRun != listedRun) {
        listedRun = result.lastRun;
        rows = LaunchRows(*listedRun);
        QStringList captions;
        for (size_t row = 0; row < rows.size(); ++row) {
            captions << caption(row);
        }
        listItems(list, captions);
    }

    const auto place = rows.placeOf(workbench.selection().page().launch);
    // A running program must not pull the open list's highlight away from the pointer.
    if (!list->view()->isVisible()) {
        list->setCurrentIndex(place ? static_cast<int>(place->row) : -1);
    }
    const uint32_t count = place ? rows.repeats(place->row) : 1;
    repeat->setVisible(count > 1);
    showText(repeats, count > 1 ? tr("of %1").arg(Words::number(count)) : QString());
    if (repeat->maximum() != clampToInt(count)) {
        const QSignalBlocker quiet(repeat);
        repeat->setMaximum(clampToInt(count));
    }
    showValue(repeat, place ? clampToInt(place->repeat + 1) : 1);
}

QString LaunchChooser::caption(size_t row) const {
    const uint32_t count = rows.repeats(row);
    if (rows.isUnlisted(row)) {
        return Words::counted(count, tr("later launch"), tr("later launches"));
    }
    const Launch& launch = listedRun->launches[rows.launchAt({row, 0})];
    if (launch.inLibrary) {
        return Words::counted(count, tr("launch inside a library"),
                              tr("launches inside libraries"));
    }
    const QString call =
        tr("%1%2, line %3")
            .arg(QString::fromStdString(launch.kernel), Words::brackets(launch.writtenShape),
                 QString::number(launch.line));
    return count > 1 ? tr("%1 · %2 times").arg(call, Words::number(count)) : call;
}

void LaunchChooser::choose(int row, int repeatNumber) {
    if (row >= 0) {
        workbench.selection().showLaunch(
            *listedRun,
            rows.launchAt({static_cast<size_t>(row), static_cast<uint32_t>(repeatNumber - 1)}));
    }
}

}  // namespace warplens
