// Commands for the menu bar. Any object inside the window adds its own while it is constructed,
// and the window gathers them; so panels need not know the menus, nor the menus the panels.
#pragma once

#include <QAction>
#include <functional>

class QMainWindow;

namespace warplens {

enum class Menu : uint8_t { File, Edit, View, Run, Lesson, Help };

/// Groups stand in rising order, with a line between them and between the owners within one.
inline constexpr int middleGroup = 50;

/// The shortcut works in the whole window, with or without the menu bar. For a submenu, give no
/// `run` and call setMenu on the result.
QAction* addCommand(QObject* owner, Menu menu, const QString& text,
                    const QKeySequence& shortcut = {}, const std::function<void()>& run = {},
                    int group = middleGroup);

/// Makes the menus, named "file", "edit" and so on, of the commands below `window`.
void buildMenuBar(QMainWindow& window);

}  // namespace warplens
