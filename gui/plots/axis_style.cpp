#include "gui/plots/axis_style.h"

#include "gui/theme/theme.h"

#include <qcustomplot.h>

namespace warplens {

void styleAxis(QCPAxis* axis) {
    axis->setBasePen(QPen(theme::faint));
    axis->setTickPen(Qt::NoPen);
    axis->setSubTicks(false);
    axis->setTickLabelFont(theme::codeFont(10));
    axis->setTickLabelColor(theme::muted);
    axis->setLabelFont(theme::textFont(11));
    axis->setLabelColor(theme::muted);
    axis->setLabelPadding(2);
    axis->setNumberFormat("g");
    axis->setNumberPrecision(9);
    axis->grid()->setPen(QPen(theme::desk));
    axis->grid()->setZeroLinePen(QPen(theme::rule));
}

}  // namespace warplens
