// One horizontal bar for each row, in two parts: what is needed, and what is wasted.
#pragma once

#include <QScrollArea>
#include <optional>
#include <vector>

class QCustomPlot;

namespace warplens {

class BarChart : public QScrollArea {
    Q_OBJECT
public:
    struct Row {
        QString label;
        double needed = 0;
        double wasted = 0;
        /// Stands after the bar.
        QString text;

        bool operator==(const Row&) const = default;
    };

    BarChart(const QString& name, const QString& description);

    void setRows(std::vector<Row> shown, std::optional<size_t> chosen);
    [[nodiscard]] const std::vector<Row>& rows() const { return all; }
    [[nodiscard]] QCustomPlot& plot() const { return *canvas; }
    [[nodiscard]] QPoint centreOf(size_t row) const;
    /// With no row hidden.
    [[nodiscard]] int fullHeight() const;

signals:
    /// By a click, or by the arrow keys.
    void picked(size_t row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void redraw();

    QCustomPlot* canvas;
    std::vector<Row> all;
    std::optional<size_t> lit;
};

}  // namespace warplens
