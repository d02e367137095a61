#include "gui/plots/axis_style.h"

#include "gui/theme/theme.h"

#include <qcustomplot.h>

namespace warplens {

void styleAxis(QCPAxis* axis) {
    axis->setTickPen(Qt::NoPen);
    axis->setSubTicks(false);
    axis->setLabelPadding(2);
    axis->setNumberFormat("g");
    axis->setNumberPrecision(9);
    theme::follow(axis, [axis] {
        axis->setBasePen(QPen(theme::faint));
        axis->setTickLabelFont(theme::codeFont(10));
        axis->setTickLabelColor(theme::muted);
        axis->setLabelFont(theme::textFont(11));
        axis->setLabelColor(theme::muted);
        axis->grid()->setPen(QPen(theme::desk));
        axis->grid()->setZeroLinePen(QPen(theme::rule));
        axis->parentPlot()->setBackground(theme::paper);
        axis->parentPlot()->replot(QCustomPlot::rpQueuedReplot);
    });
}

}  // namespace warplens
