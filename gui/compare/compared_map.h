// One of the two maps of a comparison, with a sign on each element that differs.
#pragma once

#include "gui/hardware/differences.h"
#include "gui/map/map_layout.h"
#include "gui/state/selection.h"

#include <QWidget>
#include <map>
#include <memory>

namespace warplens {

class ComparedMap : public QWidget {
    Q_OBJECT
public:
    explicit ComparedMap(ArrayShelf& arrays);

    /// The scene may be null.
    void showScene(std::shared_ptr<const Scene> drawn, std::map<CellId, Difference> marks);
    [[nodiscard]] const std::map<CellId, Difference>& differences() const { return differing; }
    /// Lights an element, by its array's name, and the threads that touch it.
    void light(const std::string& array, int64_t index);
    [[nodiscard]] const Focus& focus() const { return lit; }
    /// Empty where the cell is not drawn.
    [[nodiscard]] QRect rectOf(CellId cell) const;

signals:
    /// The name is empty for a click beside the elements.
    void clicked(const std::string& array, int64_t index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void arrange();

    ArrayShelf& shelf;
    std::shared_ptr<const Scene> scene;
    std::map<CellId, Difference> differing;
    MapLayout laidOut;
    Focus lit;
    /// The map is drawn this much larger than it is laid out.
    qreal scale = 1;
};

}  // namespace warplens
