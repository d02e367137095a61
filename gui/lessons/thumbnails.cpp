#include "gui/lessons/thumbnails.h"

#include "gui/theme/theme.h"

#include <algorithm>

namespace warplens {

Thumbnails::Thumbnails(const QString& enginePath, QObject* parent)
    : QObject(parent), workbench(enginePath), shelf(workbench, nullptr), map(workbench, shelf) {
    map.setAttribute(Qt::WA_DontShowOnScreen);
    map.setAttribute(Qt::WA_QuitOnClose, false);
    map.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    map.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    map.show();
    patience.setSingleShot(true);
    patience.setInterval(20'000);
    connect(&patience, &QTimer::timeout, &workbench, &Workbench::stop);
    connect(&workbench, &Workbench::changed, this, &Thumbnails::advance, Qt::QueuedConnection);
    theme::follow(this, [this] {
        map.resize(theme::px(560), theme::px(300));
        pictures.clear();
    });
}

QPixmap Thumbnails::of(const std::shared_ptr<const Lesson>& lesson) {
    if (const auto known = pictures.find(lesson); known != pictures.end()) {
        return known->second;
    }
    if (lesson != drawn && std::ranges::count(wishes, lesson) == 0) {
        wishes.push_back(lesson);
        QTimer::singleShot(0, this, &Thumbnails::advance);
    }
    return {};
}

void Thumbnails::advance() {
    if (drawn && workbench.isSettled()) {
        patience.stop();
        pictures[std::exchange(drawn, nullptr)] = map.grab();
        emit made();
    }
    if (!drawn && !wishes.empty()) {
        drawn = wishes.front();
        wishes.pop_front();
        patience.start();
        workbench.showStep(drawn, {{}, 0, drawn->versions.front().settings});
    }
}

}  // namespace warplens
