#include "gui/window/commands.h"

#include "gui/theme/widgets.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <array>
#include <map>

namespace warplens {
namespace {

constexpr const char* menuKey = "commandMenu";
constexpr const char* groupKey = "commandGroup";

constexpr std::array menuTitles{
    QT_TRANSLATE_NOOP("Menu", "&File"),   QT_TRANSLATE_NOOP("Menu", "&Edit"),
    QT_TRANSLATE_NOOP("Menu", "&View"),   QT_TRANSLATE_NOOP("Menu", "&Run"),
    QT_TRANSLATE_NOOP("Menu", "&Lesson"), QT_TRANSLATE_NOOP("Menu", "&Help")};

}  // namespace

QAction* addCommand(QObject* owner, Menu menu, const QString& text, const QKeySequence& shortcut,
                    const std::function<void()>& run, int group) {
    auto* action = new QAction(text, owner);
    action->setShortcut(shortcut);
    action->setProperty(menuKey, static_cast<int>(menu));
    action->setProperty(groupKey, group);
    if (run) {
        QObject::connect(action, &QAction::triggered, owner, run);
    }
    return action;
}

void buildMenuBar(QMainWindow& window) {
    std::map<int, std::multimap<int, QAction*>> commands;
    for (QAction* action : window.findChildren<QAction*>()) {
        if (const QVariant menu = action->property(menuKey); menu.isValid()) {
            commands[menu.toInt()].emplace(action->property(groupKey).toInt(), action);
            window.addAction(action);
        }
    }
    for (const auto& [place, actions] : commands) {
        const char* title = menuTitles.at(place);
        QMenu* menu = named(window.menuBar()->addMenu(QCoreApplication::translate("Menu", title)),
                            QString(title).mid(1).toLower());
        std::pair<int, QObject*> last{};
        for (const auto& [group, action] : actions) {
            const std::pair section(group, action->parent());
            if (std::exchange(last, section) != section && !menu->isEmpty()) {
                menu->addSeparator();
            }
            menu->addAction(action);
        }
    }
}

}  // namespace warplens
