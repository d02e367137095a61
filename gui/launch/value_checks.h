// Says which results were compared with expected values, or that none were.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens {

class Workbench;

class ValueChecks : public QWidget {
    Q_OBJECT
public:
    explicit ValueChecks(Workbench& bench);

private:
    void refresh();
    void ask();
    static QString sentence(const ValueCheck& check);

    Workbench& workbench;
    QLabel* text;
    QPushButton* change;
};

}  // namespace warplens
