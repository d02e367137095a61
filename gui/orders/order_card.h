// One order of a race's two threads: what each does to the element, in turn, and what comes of it.
#pragma once

#include "gui/orders/order_search.h"

#include <QFrame>

class QLabel;
class QTreeWidget;

namespace warplens {

class OrderCard : public QFrame {
    Q_OBJECT
public:
    explicit OrderCard(const QString& name);

    /// One side of the search's contrast, with what differs from the other side marked.
    void showOrder(const OrderSearch& search, size_t side);

    /// "out[3] = 7", the element being the one that tells the two apart.
    static QString resultOf(const OrderSearch& search, const TriedOrder& own,
                            const TriedOrder& other);
    /// "thread 3 goes first".
    static QString titleOf(const warplens::Shape& shape, const TriedOrder& order);

signals:
    void replayWanted(uint64_t step);

private:
    void listAccesses(const warplens::Shape& shape, const Contrast& contrast, size_t side);

    QLabel* title;
    QTreeWidget* list;
    QLabel* result;
    QLabel* printed;
};

}  // namespace warplens
