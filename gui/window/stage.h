// The large card: the map, and the other views of a run that need its room, one at a time.
#pragma once

#include <QFrame>
#include <functional>
#include <vector>

class QTabWidget;

namespace warplens {

class Workbench;

class Stage : public QFrame {
    Q_OBJECT
public:
    explicit Stage(const Workbench& bench);

    /// The page's object name is what Workbench::showView takes. It has a tab while `isOffered`
    /// holds, which is asked whenever the workbench changes.
    void addPage(QWidget* page, const QString& title, std::function<bool()> isOffered = {});
    /// Below all pages.
    void addFooter(QWidget* footer);

private:
    void refresh();
    void showPage(const QString& name);

    const Workbench& workbench;
    QWidget* footers;
    QTabWidget* tabs;
    std::vector<std::function<bool()>> conditions;
};

}  // namespace warplens
