// A launch's steps from left to right: its blocks in their colours, its barriers and its findings.
#pragma once

#include <QWidget>

namespace warplens {

class Workbench;

class Scrubber : public QWidget {
    Q_OBJECT
public:
    explicit Scrubber(Workbench& bench);

    /// Where the handle stands after a step.
    [[nodiscard]] qreal placeOf(uint64_t step) const;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] QRectF track() const;
    /// A place in the report's findings.
    [[nodiscard]] std::optional<size_t> findingAt(QPointF point) const;
    void paintBlocks(QPainter& painter) const;
    void moveTo(qreal x);

    Workbench& workbench;
    /// Where it was pressed before the steps were counted.
    std::optional<qreal> awaitedPlace;
};

}  // namespace warplens
