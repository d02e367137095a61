// An array's values after the launch, in the colours of the blocks that wrote them.
#pragma once

#include "gui/plots/array_plot.h"

namespace warplens {

class ValuePlot : public ArrayPlot {
    Q_OBJECT
public:
    explicit ValuePlot(Workbench& bench);

protected:
    void draw(const Scene& scene, uint32_t place) override;
    void pick(const Scene& scene, uint32_t place, QPointF point) override;
};

}  // namespace warplens
