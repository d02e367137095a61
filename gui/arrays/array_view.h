// One whole array under a camera: the wheel zooms, a drag pans, and a click selects.
#pragma once

#include "gui/arrays/array_image.h"

#include <QVariantAnimation>
#include <QWidget>

namespace warplens {

class ArrayShelf;
class Workbench;

class ArrayView : public QWidget {
    Q_OBJECT
public:
    ArrayView(Workbench& bench, ArrayShelf& arrays);

    /// Takes the shelf's present image. The camera stays where the array and its shape do.
    void showArray(uint32_t place);
    /// Null where there is none.
    [[nodiscard]] const ArrayImage* shownImage() const { return image.get(); }
    [[nodiscard]] const Camera& camera() const { return now; }
    [[nodiscard]] bool isMoving() const { return flight.state() == QAbstractAnimation::Running; }
    [[nodiscard]] bool isZoomed() const { return !fits; }
    /// Empty while the whole array is in view.
    [[nodiscard]] QRectF minimap() const;
    /// The first of the selected elements that is in this array.
    [[nodiscard]] std::optional<int64_t> selectedIndex() const;

    void zoomBy(double factor) { zoomAt(now.screen.center(), factor); }
    void fit();
    /// Selects the element, and zooms in until its value can be read.
    void goTo(int64_t index);
    void goToTrouble(bool backward);
    /// Pans to the selected element where it is out of view.
    void revealSelection();

signals:
    /// The camera has a new aim.
    void moved();
    /// Nothing where the pointer is over no element.
    void pointed(std::optional<int64_t> index);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag : uint8_t { None, Pressed, Sheet, Minimap };

    [[nodiscard]] Camera whole() const;
    [[nodiscard]] std::optional<int64_t> indexAt(QPointF point) const;
    /// At once where `milliseconds` is 0.
    void aim(QPointF centre, double scale, int milliseconds = 0);
    void fly(double progress);
    void zoomAt(QPointF point, double factor);
    void measure();
    void select(std::optional<int64_t> index);
    void moveSelection(QPoint cells);
    void showOnMap(int64_t index);

    Workbench& workbench;
    ArrayShelf& shelf;
    uint32_t shownPlace = 0;
    std::shared_ptr<const ArrayImage> image;
    Camera start;
    Camera now;
    Camera goal;
    bool fits = true;
    QVariantAnimation flight;
    Drag drag = Drag::None;
    QPointF grabbed;
};

}  // namespace warplens
