#include "gui/inspector/access_list.h"

#include "gui/theme/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace warplens {
namespace {

/// A selected row keeps its colours.
class OwnColours : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, option.palette.highlight());
        }
        QStyleOptionViewItem plain = option;
        plain.state.setFlag(QStyle::State_Selected, false);
        QStyledItemDelegate::paint(painter, plain, index);
    }
};

}  // namespace

AccessList::AccessList() {
    setObjectName("accesses");
    setAccessibleName(tr("Accesses"));
    setColumnCount(3);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setItemDelegate(new OwnColours(this));
    theme::follow(this, [this] { setMinimumHeight(theme::px(88)); });
    // A column with wrapped text counts an ignored height as none, and its parts would overlap.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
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
        if (row) {
            reveal(*row);
        }
    }
}

void AccessList::reveal(int row) {
    revealed = row;
    scrollToItem(topLevelItem(row), PositionAtCenter);
}

void AccessList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    if (revealed) {
        reveal(currentItem() != nullptr ? currentIndex().row() : *revealed);
    }
}

void AccessList::clearRows() {
    const QSignalBlocker quiet(this);
    rows.clear();
    revealed.reset();
    clear();
}

}  // namespace warplens
