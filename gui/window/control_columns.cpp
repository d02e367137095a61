#include "gui/window/control_columns.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

namespace warplens {
namespace {

void addAboveStretch(QVBoxLayout* column, const QWidgetList& panels) {
    for (QWidget* panel : panels) {
        column->insertWidget(column->count() - 1, panel);
    }
}

}  // namespace

ControlColumns::ControlColumns(const QWidgetList& firstPanels, QWidgetList secondPanels)
    : first(addColumn()), second(addColumn()), moving(std::move(secondPanels)) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addAboveStretch(first, firstPanels);
    addAboveStretch(second, moving);
    setSizes({330, 250});
    theme::onChange(this, [this] { arrange(); });
}

void ControlColumns::resizeEvent(QResizeEvent* event) {
    QSplitter::resizeEvent(event);
    arrange();
}

QVBoxLayout* ControlColumns::addColumn() {
    auto* area = new QScrollArea;
    addWidget(area);
    setStretchFactor(count() - 1, 1);
    QVBoxLayout* column = makeScrollingColumn(area, {12, 9, 10, 6}, 6);
    column->addStretch(1);
    return column;
}

void ControlColumns::arrange() {
    if (const bool isNarrow = width() < theme::px(520);
        std::exchange(isSingle, isNarrow) != isNarrow) {
        addAboveStretch(isSingle ? first : second, moving);
        widget(1)->setHidden(isSingle);
    }
}

}  // namespace warplens
