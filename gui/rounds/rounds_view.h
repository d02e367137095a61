// A block's arrays once for each round, top to bottom, with an arrow from each value that is read
// to the cell that is made from it.
#pragma once

#include "gui/rounds/rounds_troubles.h"

#include <QAbstractScrollArea>
#include <set>

namespace warplens {

class Workbench;

class RoundsView : public QAbstractScrollArea {
    Q_OBJECT
public:
    using Cell = RoundPlace;

    explicit RoundsView(Workbench& bench);

    void setRounds(std::shared_ptr<const Rounds> given);
    [[nodiscard]] const Rounds* rounds() const { return shown.get(); }
    /// Cells are then wide enough for their values, however many there are.
    void setWide(bool wanted);
    /// Whether they are that even where they fit the view.
    [[nodiscard]] bool fitsValues() const;
    /// In the viewport.
    [[nodiscard]] QRectF rectOf(Cell cell) const;
    /// The chosen cell and all that its value is made from.
    [[nodiscard]] const std::set<Cell>& litCells() const { return lit; }
    [[nodiscard]] const std::map<Cell, CellTrouble>& troubles() const { return troubled; }
    /// So many arrows lead into each cell that only those of the chosen one can be followed.
    [[nodiscard]] bool isTangled() const;

signals:
    void arranged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void arrange();
    [[nodiscard]] qreal fittingPitch() const;
    [[nodiscard]] const RoundCell& at(Cell cell) const {
        return shown->rows[cell.first].cells[cell.second];
    }
    [[nodiscard]] std::optional<Cell> cellAt(QPointF point) const;
    [[nodiscard]] bool isFuture(const RoundCell& cell) const;
    [[nodiscard]] CellTrouble troubleOf(Cell cell) const;
    [[nodiscard]] QString describe(Cell cell) const;
    /// What stands under the name of a row.
    static QString noteOf(const RoundRow& row);
    void light(Cell cell);
    /// The last cell that the selected thread writes, or else any thread.
    void lightLastCell();
    [[nodiscard]] QLineF lineOf(const Arrow& arrow, Cell target) const;
    /// For each row's arrows: close ones are pale, or they would run together into one blot.
    void weighArrows();
    void paintGaps(QPainter& painter, bool words) const;
    void paintArrows(QPainter& painter) const;
    void paintCell(QPainter& painter, Cell place) const;
    void paintNames(QPainter& painter) const;

    Workbench& workbench;
    std::shared_ptr<const Rounds> shown;
    std::set<Cell> lit;
    std::map<Cell, CellTrouble> troubled;
    std::vector<float> opacities;
    bool isWide = false;

    /// The room for the rows' names, and for those of the barriers.
    qreal gutter = 0;
    qreal rightMargin = 0;
    qreal pitch = 0;
    qreal cellHeight = 0;
    qreal rowPitch = 0;
};

}  // namespace warplens
