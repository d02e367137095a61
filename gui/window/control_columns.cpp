#include "gui/window/control_columns.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

namespace warplens {
namespace {

void addAboveStretch(QVBoxLayout* column, QWidget* panel) {
    column->insertWidget(column->count() - 1, panel);
}

}  // namespace

ControlColumns::ControlColumns(std::initializer_list<QWidget*> firstPanels, QWidget* secondPanel)
    : first(addColumn()), second(addColumn()), moving(secondPanel) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    for (QWidget* panel : firstPanels) {
        addAboveStretch(first, panel);
    }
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
    const bool isSingle = width() < theme::px(520);
    if (QVBoxLayout* home = isSingle ? first : second; home->indexOf(moving) < 0) {
        addAboveStretch(home, moving);
        widget(1)->setHidden(isSingle);
    }
}

}  // namespace warplens
