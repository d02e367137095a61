// One row of an array's elements, as many as fit. One that differs has a sign and an outline of
// its own as well as a colour.
#pragma once

#include "gui/hardware/differences.h"

#include <QWidget>

namespace warplens {

class ValueStrip : public QWidget {
public:
    struct Cell {
        uint64_t index = 0;
        QString name;
        QString value;
        Difference difference = Difference::None;
    };

    /// The cells come most telling first, and are drawn by index. `characters` is the room in each.
    ValueStrip(std::vector<Cell> telling, int characters);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<Cell> cells;
    int cellWidth;
};

}  // namespace warplens
