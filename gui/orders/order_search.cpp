#include "gui/orders/order_search.h"

#include "gui/state/workbench.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr uint64_t randomOrders = 8;
constexpr size_t mostElements = 8;

/// Places in the list of orders.
enum Place : uint8_t { Usual, EarlierFirst, LaterFirst, Interrupted, FirstSchedule };

bool isSameSequence(const History& one, const History& other) {
    return std::ranges::equal(one.accesses, other.accesses, [](const auto& a, const auto& b) {
        return a.thread == b.thread && a.kind == b.kind && a.value == b.value;
    });
}

/// A thread reads another value, or another thread's store is the last.
bool tellsApart(const History& one, const History& other) {
    const std::vector<bool> changed = changedAccesses(one, other);
    for (size_t place = 0; place < changed.size(); ++place) {
        if (changed[place] && one.accesses[place].kind != AccessKind::Write) {
            return true;
        }
    }
    return !one.lastWrite.empty() && !other.lastWrite.empty() &&
           one.lastWrite.front().thread != other.lastWrite.front().thread;
}

/// The threads of the history's first race, the earlier one first.
std::optional<std::array<ThreadRef, 2>> racingThreads(const History& history) {
    const auto later = std::ranges::find_if(history.accesses, &ElementAccess::races);
    for (auto earlier = later;
         later != history.accesses.end() && earlier != history.accesses.begin();) {
        --earlier;
        if (earlier->thread != later->thread &&
            (earlier->kind != AccessKind::Read || later->kind != AccessKind::Read)) {
            return std::array{earlier->thread, later->thread};
        }
    }
    return std::nullopt;
}

}  // namespace

OrderSearch::OrderSearch(Workbench& bench, Finding searched)
    : workbench(bench), finding(std::move(searched)), request(bench.request()),
      drawn(bench.result().scene) {
    const ThreadRef earlier = finding.threads[0];
    const ThreadRef later = finding.threads[1];
    request.onGpu = request.wantsFixes = request.wantsHostStory = false;
    request.extraBlocks = {earlier.block, later.block};

    const auto holding = [&](ThreadRef held, ThreadRef other, bool onlyWrites) {
        return TriedOrder{.hold = Hold{.launch = request.viewedLaunch,
                                       .held = held,
                                       .other = other,
                                       .element = finding.elements.front(),
                                       .onlyWrites = onlyWrites}};
    };
    tried = {{},
             holding(later, earlier, false),
             holding(earlier, later, false),
             holding(earlier, later, true),
             {Order::Reverse},
             {Order::Threads}};
    for (uint64_t seed = 1; seed <= randomOrders; ++seed) {
        tried.push_back({Order::Random, seed});
    }
    runNext();
}

Request OrderSearch::requestFor(const TriedOrder& order) const {
    Request asked = request;
    asked.order = order.order;
    asked.seed = order.seed;
    asked.hold = order.hold ? std::make_unique<Hold>(*order.hold) : nullptr;
    return asked;
}

void OrderSearch::fetchHistory(TriedOrder& order, const ElementRef& element,
                               std::vector<ThreadRef> threads, std::function<void()> then) {
    Request question = requestFor(order);
    question.purpose = Purpose::History;
    question.wantsPicture = false;
    question.steppedBlocks = drawn->picture().blocks;
    question.viewedElement = element;
    question.historyThreads = std::move(threads);
    order.history = {};
    workbench.backgroundRuns().run(
        std::move(question), this, [then = std::move(then)](const RunResult&) { then(); },
        [&order](wire::BodyUnion& body) {
            if (History* history = body.AsHistory()) {
                order.history = std::move(*history);
            }
        });
}

void OrderSearch::runNext() {
    if (done < FirstSchedule) {
        fetchHistory(tried[done], finding.elements.front(), finding.threads, [] {});
    }
    workbench.backgroundRuns().run(requestFor(tried[done]), this,
                                   [this](const RunResult& result) { take(result); });
}

void OrderSearch::take(const RunResult& result) {
    const size_t place = done++;
    tried[place].result = result;
    if (done == FirstSchedule) {
        contrastHolds();
    } else if (done > FirstSchedule && between(tried[Usual], tried[place]).matters()) {
        breaker = place;
        contrastSchedule(0);
        return;
    } else if (done > FirstSchedule) {
        tried[place].result = {};
    }
    if (breaker || done == tried.size()) {
        finish();
    } else {
        runNext();
        emit changed();
    }
}

void OrderSearch::contrastHolds() {
    const TriedOrder& usual = tried[Usual];
    // Two updates give the same in either order, and go wrong only where one interrupts the other.
    for (const Place other : {LaterFirst, EarlierFirst, Interrupted}) {
        if (!breaker && between(usual, tried[other]).matters() &&
            tellsApart(usual.history, tried[other].history)) {
            breaker = other;
        }
    }
    best = {{finding.threads[0], finding.threads[1]},
            finding.elements.front(),
            {usual, tried[breaker.value_or(LaterFirst)]},
            isSameSequence(usual.history, tried[EarlierFirst].history)};
    // In lockstep the later thread may be the one that goes first.
    if (!breaker && isSameSequence(usual.history, tried[LaterFirst].history)) {
        best->orders[1] = tried[EarlierFirst];
    }
}

void OrderSearch::contrastSchedule(size_t element) {
    if (element == std::min(finding.elements.size(), mostElements)) {
        finish();
        return;
    }
    TriedOrder& broken = tried[done - 1];
    const ElementRef raced = finding.elements[element];
    fetchHistory(tried[Usual], raced, {}, [this, &broken, raced, element] {
        const auto threads = racingThreads(tried[Usual].history);
        if (!threads) {
            contrastSchedule(element + 1);
            return;
        }
        std::erase_if(tried[Usual].history.accesses, [&](const ElementAccess& access) {
            return std::ranges::count(*threads, access.thread) == 0;
        });
        fetchHistory(broken, raced, {threads->begin(), threads->end()},
                     [this, &broken, raced, element, pair = *threads] {
                         if (tellsApart(tried[Usual].history, broken.history)) {
                             best = {pair, raced, {tried[Usual], broken}};
                             finish();
                         } else {
                             contrastSchedule(element + 1);
                         }
                     });
    });
}

void OrderSearch::finish() {
    // A hold may change the result with nothing to be seen of it at this element.
    for (size_t place = EarlierFirst; place < FirstSchedule && !breaker; ++place) {
        if (between(tried[Usual], tried[place]).matters()) {
            breaker = place;
        }
    }
    over = true;
    emit changed();
}

}  // namespace warplens
