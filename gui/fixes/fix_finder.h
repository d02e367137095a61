// Has the fixes of the shown run's findings tried in the background, once the user has paused.
#pragma once

#include "gui/fixes/fix_trial.h"

#include <QTimer>
#include <map>

namespace warplens {

class Workbench;

class FixFinder : public QObject {
    Q_OBJECT
public:
    FixFinder(Workbench& bench, QObject* parent);

    /// Both take a place in the report's findings. Null where no fix has been seen to hold.
    [[nodiscard]] const Fix* fixFor(size_t finding) const;
    [[nodiscard]] bool isTrying(size_t finding) const;
    /// No fix is waiting to be tried.
    [[nodiscard]] bool isDone() const;

signals:
    void changed();

private:
    void refresh();
    void start();

    Workbench& workbench;
    std::shared_ptr<const Report> report;
    /// Null during the pause.
    std::map<size_t, std::unique_ptr<FixTrial>> trials;
    QTimer pause;
};

}  // namespace warplens
