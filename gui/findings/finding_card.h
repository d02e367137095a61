// One finding: its message and line, a button for each offer, and its explanation while it is
// selected.
#pragma once

#include "engine/model/model.h"

#include <QFrame>

namespace warplens {

class FindingCard : public QFrame {
    Q_OBJECT
public:
    /// `inDocument` is false for a finding in a header, whose file is then named.
    FindingCard(const Finding& finding, bool inDocument);

    /// Shown while the card is selected; above the fix, which comes later and would move them.
    void addButtons(QWidget* buttons);
    /// Shown below the message, whether the card is selected or not.
    void addFix(QWidget* fix);
    void setSelected(bool selected);
    void enableOffers(bool enabled);

signals:
    void chosen();
    void offerTaken(const warplens::Offer& offer);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Severity severity;
    QWidget* explanation;
    QWidget* buttonRow = nullptr;
};

}  // namespace warplens
