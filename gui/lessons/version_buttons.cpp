#include "gui/lessons/version_buttons.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

namespace warplens {

VersionButtons::VersionButtons(Workbench& bench) : workbench(bench) {
    setLayout(makeRow({}, 0));
    connect(&workbench, &Workbench::changed, this, &VersionButtons::refresh);
}

void VersionButtons::refresh() {
    const Document& document = workbench.document();
    if (listed != document.lesson) {
        listed = document.lesson;
        buttons.clear();
        clearLayout(layout());
        const size_t count = listed ? listed->versions.size() : 0;
        for (size_t place = 0; count > 1 && place < count; ++place) {
            constexpr int longestName = 24;
            const QString& name = listed->versions[place].name;
            const char* side = place == 0 ? "left" : "middle";
            QPushButton* button = makeButton(plainCaption(name.left(longestName)), name.toLower(),
                                             place + 1 == count ? "right" : side);
            button->setCheckable(true);
            connect(button, &QPushButton::clicked, this,
                    [this, place] { workbench.showVersion(place); });
            layout()->addWidget(button);
            button->show();
            buttons.push_back(button);
        }
    }
    for (size_t place = 0; place < buttons.size(); ++place) {
        buttons[place]->setChecked(place == document.version);
    }
}

}  // namespace warplens
