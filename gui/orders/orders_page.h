// The page of the stage that sets two orders of a race side by side, and says whether any order
// changes the result.
#pragma once

#include "gui/orders/order_search.h"

#include <QWidget>
#include <array>

class QLabel;
class QPushButton;

namespace warplens {

class OrderCard;

class OrdersPage : public QWidget {
    Q_OBJECT
public:
    explicit OrdersPage(Workbench& bench);

    /// Whether the finding is a race that this page can show.
    static bool canShow(const Workbench& workbench, const Finding* finding);
    /// A race is selected, or the one that was searched is still the document's.
    [[nodiscard]] bool isOffered() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showSearch();
    [[nodiscard]] QString verdictText() const;
    void adopt(const TriedOrder& order);

    Workbench& workbench;
    std::unique_ptr<OrderSearch> search;
    /// All of the request that it was made for, but the order and the view.
    std::string searchedRun;
    uint64_t searchedClick = 0;

    QLabel* heading;
    std::array<OrderCard*, 2> cards;
    QLabel* verdict;
    QPushButton* breakOrder;
};

}  // namespace warplens
