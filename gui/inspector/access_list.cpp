#include "gui/inspector/access_list.h"

#include "gui/theme/theme.h"

#include <QHeaderView>

namespace warplens {

AccessList::AccessList() {
    setObjectName("accesses");
    setAccessibleName(tr("Accesses"));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    theme::follow(this, [this] { setMinimumHeight(theme::px(88)); });
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(1, QHeaderView::Stretch);
}

void AccessList::addRow(const QStringList& texts, const QColor& who, const QColor& what,
                        uint64_t step) {
    auto* item = new QTreeWidgetItem(this, texts);
    item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    for (const int column : {1, 2}) {
        item->setFont(column, theme::codeFont());
    }
    rows.push_back({who, what, step});
    colour(topLevelItemCount() - 1);
}

void AccessList::colour(int row) {
    const Row& own = rows[row];
    QTreeWidgetItem* item = topLevelItem(row);
    item->setForeground(0, own.isFuture ? theme::faint : theme::muted);
    item->setForeground(1, own.isFuture ? theme::faint : own.who);
    item->setForeground(2, own.isFuture ? theme::faint : own.what);
}

std::optional<int> AccessList::showStep(std::optional<uint64_t> step) {
    std::optional<int> latest;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        const bool isFuture = step && rows[row].step > *step;
        if (std::exchange(rows[row].isFuture, isFuture) != isFuture) {
            colour(row);
        }
        latest = isFuture ? latest : row;
    }
    return latest;
}

void AccessList::pick(std::optional<int> row) {
    const QSignalBlocker quiet(this);
    if (row.value_or(-1) != currentIndex().row()) {
        setCurrentItem(row ? topLevelItem(*row) : nullptr);
    }
}

void AccessList::clearRows() {
    const QSignalBlocker quiet(this);
    rows.clear();
    clear();
}

}  // namespace warplens
