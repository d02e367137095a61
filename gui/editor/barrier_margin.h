// The strip beside the line numbers, with a plus between any two lines where a barrier can go.
#pragma once

#include <QWidget>
#include <optional>

class QLabel;

namespace warplens {

class CodeView;
class Workbench;

class BarrierMargin : public QWidget {
    Q_OBJECT
public:
    BarrierMargin(Workbench& bench, CodeView& code);

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    /// Places in Outline::barrierSlots; none while the outline is out of date.
    [[nodiscard]] std::vector<size_t> openSlots() const;
    [[nodiscard]] std::vector<size_t> slotsNear(int y) const;
    [[nodiscard]] int heightOf(size_t slot) const;
    void preview(const std::vector<size_t>& near);

    Workbench& workbench;
    CodeView& editor;
    /// A line across the text, and what a click would add there.
    QWidget* guide;
    QLabel* hint;
    std::optional<int> previewed;
};

}  // namespace warplens
