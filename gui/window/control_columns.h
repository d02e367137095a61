// The controls below the source: two scrolling columns, or a single one where the type is too
// large for two.
#pragma once

#include <QSplitter>

class QVBoxLayout;

namespace warplens {

class ControlColumns : public QSplitter {
    Q_OBJECT
public:
    ControlColumns(const QWidgetList& firstPanels, QWidgetList secondPanels);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QVBoxLayout* addColumn();
    void arrange();

    QVBoxLayout* first;
    QVBoxLayout* second;
    QWidgetList moving;
    bool isSingle = false;
};

}  // namespace warplens
