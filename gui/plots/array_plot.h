// What the plots have in common: a choice of array, the window's style, and redrawing only while
// they can be seen.
#pragma once

#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QWidget>

class QComboBox;
class QCPAxisTicker;
class QCPGraph;
class QCPScatterStyle;
class QCustomPlot;

namespace warplens {

class Workbench;

class ArrayPlot : public QWidget {
    Q_OBJECT
public:
    ArrayPlot(Workbench& bench, const QString& name);

protected:
    /// Adds graphs and items to an empty plot, and sets its axes.
    virtual void draw(const Scene& scene, uint32_t place) = 0;
    /// The user clicked the point with these coordinates.
    virtual void pick(const Scene& scene, uint32_t place, QPointF point) = 0;

    void showEvent(QShowEvent* event) override;
    QCPGraph* addPoints(QList<QPointF> points, QCPScatterStyle style);
    /// A ring around each point, as on the map.
    void addLitPoints(const QList<QPointF>& points);
    static double pointSize(qsizetype count);
    static QSharedPointer<QCPAxisTicker> wholeNumbers();
    [[nodiscard]] QCustomPlot& plot() const { return *canvas; }

    Workbench& workbench;

private:
    void refresh();
    void listArrays();
    void redraw();
    void pickNear(QPoint position);

    QComboBox* arrays;
    QCustomPlot* canvas;
    std::shared_ptr<const Scene> drawnScene;
    Focus drawnFocus;
    /// The array that the user chose, which outlasts runs.
    QString chosen;
};

}  // namespace warplens
