#include "gui/window/top_bar.h"

#include "gui/launch/device_chooser.h"
#include "gui/launch/gpu_chooser.h"
#include "gui/launch/kernel_chooser.h"
#include "gui/launch/launch_chooser.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QMenu>

namespace warplens {

TopBar::TopBar(Workbench& bench)
    : workbench(bench), title(named(makeLabel({}, "title"), "title")),
      mistake(makeVersionButton(tr("Mistake"), false)), fixed(makeVersionButton(tr("Fixed"), true)),
      activity(makeLabel(tr("Running…"), "hint")), stop(makeButton(tr("Stop"), "stop")) {
    withRole(this, "bar");
    QPushButton* examples = makeButton(tr("Examples"), "examples", "menu");
    examples->setMenu(makeExampleMenu());
    title->setContentsMargins(8, 0, 8, 0);
    title->setMinimumWidth(60);
    connect(stop, &QPushButton::clicked, &workbench, &Workbench::stop);

    QHBoxLayout* row = makeRow({examples, title}, 6);
    row->setContentsMargins(10, 2, 8, 6);
    row->addLayout(makeRow({mistake, fixed}, 0));
    row->addStretch(1);
    row->addWidget(activity);
    row->addWidget(stop);
    for (QWidget* chooser :
         std::initializer_list<QWidget*>{new GpuChooser(bench), new KernelChooser(bench),
                                         new LaunchChooser(bench), new DeviceChooser(bench)}) {
        chooser->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
        chooser->setContentsMargins(10, 0, 0, 0);
        row->addWidget(chooser);
    }
    setLayout(row);
    connect(&workbench, &Workbench::changed, this, &TopBar::refresh);
}

QMenu* TopBar::makeExampleMenu() {
    auto* menu = new QMenu(this);
    for (size_t place = 0; place < workbench.examples().size(); ++place) {
        menu->addAction(plainCaption(workbench.examples()[place].title), this,
                        [this, place] { workbench.showExample(place, false); });
    }
    return menu;
}

QPushButton* TopBar::makeVersionButton(const QString& text, bool showsFixed) {
    QPushButton* button =
        makeButton(text, showsFixed ? "fixed" : "mistake", showsFixed ? "right" : "left");
    button->setCheckable(true);
    connect(button, &QPushButton::clicked, this, [this, showsFixed] {
        if (const std::optional<size_t> example = workbench.document().example) {
            workbench.showExample(*example, showsFixed);
        }
    });
    return button;
}

void TopBar::refresh() {
    const Document& document = workbench.document();
    title->setText(document.isModified() ? document.title + " •" : document.title);
    for (QPushButton* button : {mistake, fixed}) {
        button->setVisible(document.example.has_value());
        button->setChecked(document.fixed == (button == fixed));
    }
    activity->setVisible(workbench.isSlow());
    stop->setVisible(workbench.isSlow());
}

}  // namespace warplens
