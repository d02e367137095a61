// What a real GPU does with the selected launch when nothing checks it, and the button that asks.
#pragma once

#include "engine/model/model.h"

#include <QScrollArea>
#include <memory>

class QLabel;
class QPushButton;
class QSpinBox;
class QVBoxLayout;

namespace warplens {

class Workbench;

class HardwarePanel : public QScrollArea {
    Q_OBJECT
public:
    explicit HardwarePanel(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] QString captionText() const;

    Workbench& workbench;
    QPushButton* start;
    QSpinBox* repeats;
    QLabel* caption;
    QVBoxLayout* results;
    std::shared_ptr<const Trial> shown;
};

}  // namespace warplens
