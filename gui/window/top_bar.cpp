#include "gui/window/top_bar.h"

#include "gui/launch/device_chooser.h"
#include "gui/launch/gpu_chooser.h"
#include "gui/launch/kernel_chooser.h"
#include "gui/launch/launch_chooser.h"
#include "gui/launch/run_progress.h"
#include "gui/lessons/version_buttons.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QEvent>

namespace warplens {
namespace {

QWidget* compact(QWidget* chooser) {
    chooser->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    chooser->setContentsMargins(10, 0, 0, 0);
    return chooser;
}

}  // namespace

TopBar::TopBar(Workbench& bench)
    : workbench(bench), title(named(makeLabel({}, "title"), "title")),
      stop(makeButton(tr("Stop"), "stop")), launch(new QWidget), setup(new QWidget),
      reveal(makeButton({}, "reveal")), present(makeButton({}, "present")) {
    withRole(this, "bar");
    QPushButton* lessons = makeButton(tr("Lessons"), "lessons");
    lessons->setToolTip(tr("Choose a lesson (Ctrl+L)"));
    reveal->setToolTip(tr("Hide the results, or reveal them in turn (F2)"));
    present->setToolTip(tr("Full screen with large type (F11)"));
    title->setContentsMargins(8, 0, 8, 0);
    title->setMinimumWidth(60);
    connect(stop, &QPushButton::clicked, &workbench, &Workbench::stop);
    connect(lessons, &QPushButton::clicked, this, &TopBar::galleryWanted);
    connect(reveal, &QPushButton::clicked, this, &TopBar::revealWanted);
    connect(present, &QPushButton::clicked, this, &TopBar::presentWanted);

    setup->setLayout(makeRow({compact(new GpuChooser(bench)), compact(new KernelChooser(bench)),
                              compact(new DeviceChooser(bench))},
                             6));
    launch->setLayout(makeRow({compact(new LaunchChooser(bench))}));
    for (QWidget* group : {launch, setup}) {
        group->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    }
    row = makeRow({lessons, title, new VersionButtons(bench), nullptr, new RunProgress(bench), stop,
                   launch, setup, reveal, present},
                  6);
    makeColumn(this, {10, 4, 8, 5}, 4)->addLayout(row);
    connect(&workbench, &Workbench::changed, this, &TopBar::refresh);
}

void TopBar::setPresenting(bool wanted) {
    presenting = wanted;
    refresh();
}

bool TopBar::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        wrap();
    }
    return QFrame::event(event);
}

void TopBar::wrap() {
    const auto& report = workbench.result().lastRun;
    const int chooser = launch->minimumSizeHint().width();
    const bool isWrapped = row->indexOf(launch) < 0;
    const int needed = row->minimumSize().width() + (isWrapped ? chooser + row->spacing() : 0) +
                       title->sizeHint().width() - title->minimumWidth();
    const bool wraps = !presenting && report && report->launchCount > 1 &&
                       needed > contentsRect().marginsRemoved(layout()->contentsMargins()).width();
    if (wraps && !isWrapped) {
        row->removeWidget(launch);
        layout()->addWidget(launch);
    } else if (!wraps && isWrapped) {
        layout()->removeWidget(launch);
        row->insertWidget(row->indexOf(setup), launch);
    }
}

void TopBar::refresh() {
    const Document& document = workbench.document();
    title->setText(document.isModified() ? document.title + " •" : document.title);
    stop->setVisible(workbench.isSlow());
    setup->setHidden(presenting);
    // A lesson chooses its launch, and its title needs the room.
    launch->setHidden(presenting && document.lesson);
    // In a lesson, its own button reveals.
    const bool hides = workbench.hidden() != Hidden::Nothing;
    reveal->setText(hides ? tr("Reveal") : tr("Hide results"));
    reveal->setVisible(!document.lesson && (hides || presenting));
    present->setText(presenting ? tr("Leave") : tr("Present"));
}

}  // namespace warplens
