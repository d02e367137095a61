// The views of a window that can be exported, under the names that Workbench::showView takes.
#pragma once

#include <QString>
#include <functional>
#include <vector>

class QWidget;

namespace warplens {

class Workbench;

struct NamedView {
    QString name;
    /// Empty for a part of a tab, which the menus leave out.
    QString title;
    QWidget* widget = nullptr;
};

/// Those that are on offer at present, in front or not.
std::vector<NamedView> viewsOf(QWidget& window);

/// Calls `next` from the event loop once the engine owes the window nothing, unless `owner` has
/// gone by then.
void whenSettled(const Workbench& workbench, QObject* owner, const std::function<void()>& next);

}  // namespace warplens
