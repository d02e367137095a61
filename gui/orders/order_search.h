// Runs a race in other orders, on the side: each of its two threads first, one of them in the
// middle of the other's update, and then whole other schedules until one changes the result.
#pragma once

#include "gui/orders/outcomes.h"

#include <QObject>

namespace warplens {

class Workbench;

struct TriedOrder {
    Order order = Order::Lockstep;
    uint64_t seed = 1;
    std::optional<Hold> hold;
    RunResult result;
    /// With a hold: what the two threads do to the element.
    History history;
};

class OrderSearch : public QObject {
    Q_OBJECT
public:
    /// Starts at once. The race has two threads and an element, and its launch is the drawn one.
    OrderSearch(Workbench& bench, Finding searched);

    [[nodiscard]] const Finding& race() const { return finding; }
    [[nodiscard]] const Shape& shape() const { return sizes; }
    [[nodiscard]] const QString& elementName() const { return name; }
    [[nodiscard]] bool isOver() const { return over; }
    [[nodiscard]] size_t triedCount() const { return done; }
    /// These are null until they are known.
    [[nodiscard]] const TriedOrder* lockstep() const { return done > 0 ? tried.data() : nullptr; }
    /// The two orders of the threads that say the most; `side` is 0 or 1.
    [[nodiscard]] const TriedOrder* shown(size_t side) const;
    /// The first whose result is not that of lockstep.
    [[nodiscard]] const TriedOrder* breaking() const;
    [[nodiscard]] Divergence between(const TriedOrder& one, const TriedOrder& other) const {
        return divergence(one.result, other.result, finding.elements.front());
    }

signals:
    void changed();

private:
    void runNext();
    void take(const RunResult& result);

    Workbench& workbench;
    Finding finding;
    Request request;
    Shape sizes;
    QString name;
    std::vector<uint64_t> drawnBlocks;
    std::vector<TriedOrder> tried;
    size_t done = 0;
    std::optional<size_t> breaker;
    bool over = false;
};

}  // namespace warplens
