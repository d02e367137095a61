// The key under the map. It names only the looks that the map shows at present.
#pragma once

#include "gui/map/cells.h"

#include <QWidget>
#include <set>

namespace warplens {

class Legend : public QWidget {
    Q_OBJECT
public:
    Legend();

    [[nodiscard]] const std::set<Look>& looks() const { return shown; }
    void setLooks(std::set<Look> looks);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::set<Look> shown;
};

}  // namespace warplens
