// The key under the map. It names only the looks that the map shows at present.
#pragma once

#include "gui/map/cells.h"

#include <QWidget>
#include <map>
#include <set>

namespace warplens {

class Legend : public QWidget {
    Q_OBJECT
public:
    Legend();

    [[nodiscard]] const std::set<Look>& looks() const { return shown; }
    void setLooks(std::set<Look> looks, std::map<Look, uint64_t> numbers = {});
    /// The lowest and the highest value, where elements are shaded by value.
    void setScale(std::optional<std::pair<double, double>> ends);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::set<Look> shown;
    std::map<Look, uint64_t> counts;
    std::optional<std::pair<double, double>> scale;
};

}  // namespace warplens
