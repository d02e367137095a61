// One finding: its message and line, and its explanation while it is selected.
#pragma once

#include "engine/model/model.h"

#include <QFrame>

class QLabel;

namespace warplens {

class FindingCard : public QFrame {
    Q_OBJECT
public:
    /// `inDocument` is false for a finding in a header, whose file is then named.
    FindingCard(const Finding& finding, bool inDocument);

    void setSelected(bool selected);

signals:
    void chosen();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Severity severity;
    QLabel* explanation;
};

}  // namespace warplens
