// Thread against index: a straight line where each thread has one element, and a zigzag orn// a
// point in the red where the index is wrong.
#pragma once

#include "gui/plots/array_plot.h"

namespace warplens {

class IndexPlot : public ArrayPlot {
    Q_OBJECT
public:
    explicit IndexPlot(Workbench& bench);

protected:
    void draw(const Scene& scene, uint32_t place) override;
    void pick(const Scene& scene, uint32_t place, QPointF point) override;

private:
    /// Shades the indices from `edge` to `beyond`.
    void shade(double edge, double beyond, const QString& name);
};

}  // namespace warplens
