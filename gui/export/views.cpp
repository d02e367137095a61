#include "gui/export/views.h"

#include "gui/state/workbench.h"

#include <QCoreApplication>
#include <QStackedWidget>
#include <QTabWidget>

namespace warplens {

std::vector<NamedView> viewsOf(QWidget& window) {
    std::vector<NamedView> views;
    const auto add = [&](QWidget* widget, const QString& name, const QString& title) {
        if (widget != nullptr && !name.isEmpty() &&
            std::ranges::count(views, name, &NamedView::name) == 0) {
            views.push_back({name, title, widget});
        }
    };
    for (const char* holder : {"stage", "details"}) {
        const auto* tabs = window.findChild<QTabWidget*>(holder);
        for (int place = 0; tabs != nullptr && place < tabs->count(); ++place) {
            QWidget* page = tabs->widget(place);
            if (!tabs->isTabVisible(place)) {
                continue;
            }
            add(page, page->objectName(), tabs->tabText(place).remove(" •"));
            const auto* inner = page->findChild<QStackedWidget*>({}, Qt::FindDirectChildrenOnly);
            for (int part = 0; inner != nullptr && part < inner->count(); ++part) {
                add(inner->widget(part), inner->widget(part)->objectName(), {});
            }
        }
    }
    for (const auto& [name, title] :
         {std::pair{"selection", QT_TRANSLATE_NOOP("Views", "Selection")},
          {"findings", QT_TRANSLATE_NOOP("Views", "Findings")},
          {"source", QT_TRANSLATE_NOOP("Views", "Source")}}) {
        add(window.findChild<QWidget*>(name), name, QCoreApplication::translate("Views", title));
    }
    add(&window, "window", QCoreApplication::translate("Views", "The whole window"));
    return views;
}

void whenSettled(const Workbench& workbench, QObject* owner, const std::function<void()>& next) {
    // Asked twice, since a view may put its question only on the next turn of the event loop.
    constexpr int pause = 15;
    QTimer::singleShot(pause, owner, [&workbench, owner, next, wasSettled = workbench.isSettled()] {
        wasSettled&& workbench.isSettled() ? next() : whenSettled(workbench, owner, next);
    });
}

}  // namespace warplens
