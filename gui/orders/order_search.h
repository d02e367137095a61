// Runs a race in other orders, on the side: each of its two threads first, one of them in the
// middle of the other's update, and then whole other schedules until one changes the result.
#pragma once

#include "gui/orders/outcomes.h"

#include <QObject>
#include <array>
#include <functional>

namespace warplens {

class Workbench;

struct TriedOrder {
    Order order = Order::Lockstep;
    uint64_t seed = 1;
    std::optional<Hold> hold;
    RunResult result;
    /// What two threads do to the element that they race on.
    History history;
};

/// Two threads at one element, in lockstep and in another order.
struct Contrast {
    std::array<ThreadRef, 2> threads;
    ElementRef element;
    std::array<TriedOrder, 2> orders;
    /// In lockstep the first thread does all its part before the second.
    bool firstIsUnforced = false;
};

class OrderSearch : public QObject {
    Q_OBJECT
public:
    /// Starts at once. The race has two threads and an element, and its launch is the drawn one.
    OrderSearch(Workbench& bench, Finding searched);

    [[nodiscard]] const Finding& race() const { return finding; }
    /// The launch as it was drawn at the start.
    [[nodiscard]] const Scene& scene() const { return *drawn; }
    [[nodiscard]] bool isOver() const { return over; }
    [[nodiscard]] size_t triedCount() const { return done; }
    /// These are null until they are known.
    [[nodiscard]] const TriedOrder* lockstep() const { return done > 0 ? tried.data() : nullptr; }
    /// The two that say the most.
    [[nodiscard]] const Contrast* contrast() const { return best ? &*best : nullptr; }
    /// An order whose result is not that of lockstep.
    [[nodiscard]] const TriedOrder* breaking() const {
        return breaker && over ? &tried[*breaker] : nullptr;
    }
    [[nodiscard]] Divergence between(const TriedOrder& one, const TriedOrder& other) const {
        return divergence(one.result, other.result, finding.elements.front());
    }

signals:
    void changed();

private:
    [[nodiscard]] Request requestFor(const TriedOrder& order) const;
    /// Into the order's history; of all threads where none are named.
    void fetchHistory(TriedOrder& order, const ElementRef& element, std::vector<ThreadRef> threads,
                      std::function<void()> then);
    void runNext();
    void take(const RunResult& result);
    void contrastHolds();
    /// Looks for an element at which the breaking schedule can be seen to go wrong.
    void contrastSchedule(size_t element);
    void finish();

    Workbench& workbench;
    Finding finding;
    Request request;
    std::shared_ptr<const Scene> drawn;
    std::vector<TriedOrder> tried;
    size_t done = 0;
    std::optional<size_t> breaker;
    std::optional<Contrast> best;
    bool over = false;
};

}  // namespace warplens
