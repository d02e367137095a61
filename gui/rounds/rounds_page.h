// The page of the stage that shows one block round by round.
#pragma once

#include "gui/state/scene.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens {

class RoundsView;
class Workbench;

class RoundsPage : public QWidget {
    Q_OBJECT
public:
    explicit RoundsPage(Workbench& bench);

    /// Whether the drawn launch combines values, as a reduction, a scan or a stencil does.
    [[nodiscard]] bool isOffered();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] QString summary(const Rounds& rounds) const;

    Workbench& workbench;
    RoundsView* view;
    QLabel* heading;
    QPushButton* values;
    std::shared_ptr<const Scene> judged;
    bool combines = false;
    uint64_t block = 0;
};

}  // namespace warplens
