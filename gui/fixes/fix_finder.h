// Has the fixes of the shown run's findings tried in the background, once the user has paused.
#pragma once

#include "gui/fixes/fix_trial.h"

#include <QTimer>
#include <map>
#include <set>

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

    /// A step of the shown lesson. Its fixes are withheld until all its repairs are passed.
    void noteRepair(size_t step);

signals:
    void changed();

private:
    [[nodiscard]] bool awaitsRepair() const;
    void refresh();
    void start();

    Workbench& workbench;
    std::shared_ptr<const Report> report;
    /// Null during the pause.
    std::map<size_t, std::unique_ptr<FixTrial>> trials;
    QTimer pause;
    /// By the lesson's file and the step.
    std::set<std::pair<QString, size_t>> passed;
};

}  // namespace warplens
