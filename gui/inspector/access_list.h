// Accesses in their order, in three columns. Those that come after the shown step are greyed.
#pragma once

#include <QTreeWidget>
#include <optional>

namespace warplens {

class AccessList : public QTreeWidget {
    Q_OBJECT
public:
    AccessList();

    [[nodiscard]] QSize sizeHint() const override { return minimumSize(); }

    /// The colours are those of the last two columns. `step` is 0 where it is not known.
    void addRow(const QStringList& texts, const QColor& who, const QColor& what, uint64_t step);
    /// Empty for the whole launch. Gives the last row that has happened by then.
    std::optional<int> showStep(std::optional<uint64_t> step);
    /// Sends no signal.
    void pick(std::optional<int> row);
    /// Keeps the row in the middle, however the list is resized.
    void reveal(int row);
    [[nodiscard]] uint64_t stepOf(int row) const { return rows.at(row).step; }
    void clearRows();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        QColor who;
        QColor what;
        uint64_t step = 0;
        bool isFuture = false;
    };

    void colour(int row);

    std::vector<Row> rows;
    std::optional<int> revealed;
};

}  // namespace warplens
