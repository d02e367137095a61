#include "gui/orders/order_search.h"

#include "gui/state/workbench.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

constexpr uint64_t randomOrders = 8;

/// Places in the list of orders.
enum Place : uint8_t { Usual, EarlierFirst, LaterFirst, Interrupted, FirstSchedule };

}  // namespace

OrderSearch::OrderSearch(Workbench& bench, Finding searched)
    : workbench(bench), finding(std::move(searched)), request(bench.request()) {
    const Scene& scene = *workbench.result().scene;
    sizes = scene.shape();
    drawnBlocks = scene.picture().blocks;
    const ElementRef& element = finding.elements.front();
    if (const std::optional<uint32_t> place = scene.placeOf(element)) {
        name = Words::element(scene.array(*place), element.index);
    }
    const ThreadRef earlier = finding.threads[0];
    const ThreadRef later = finding.threads[1];
    request.onGpu = request.wantsFixes = request.wantsHostStory = false;
    request.extraBlocks = {earlier.block, later.block};

    const auto holding = [&](ThreadRef held, ThreadRef other, bool onlyWrites) {
        return TriedOrder{.hold = Hold{.launch = request.viewedLaunch,
                                       .held = held,
                                       .other = other,
                                       .element = element,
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

void OrderSearch::runNext() {
    const TriedOrder& next = tried[done];
    Request asked = request;
    asked.order = next.order;
    asked.seed = next.seed;
    asked.hold = next.hold ? std::make_unique<Hold>(*next.hold) : nullptr;
    if (next.hold) {
        Request question = asked;
        question.purpose = Purpose::History;
        question.wantsPicture = false;
        question.steppedBlocks = drawnBlocks;
        question.viewedElement = next.hold->element;
        question.historyThreads = finding.threads;
        workbench.backgroundRuns().run(
            std::move(question), this, [](const RunResult&) {},
            [this, place = done](wire::BodyUnion& body) {
                if (History* history = body.AsHistory()) {
                    tried[place].history = std::move(*history);
                }
            });
    }
    workbench.backgroundRuns().run(std::move(asked), this,
                                   [this](const RunResult& result) { take(result); });
}

void OrderSearch::take(const RunResult& result) {
    tried[done].result = result;
    if (!breaker && between(tried[Usual], tried[done]).matters()) {
        breaker = done;
    } else if (done >= FirstSchedule) {
        tried[done].result = {};
    }
    ++done;
    over = done == tried.size() || (breaker && done >= FirstSchedule);
    if (!over) {
        runNext();
    }
    emit changed();
}

const TriedOrder* OrderSearch::shown(size_t side) const {
    if (done < FirstSchedule) {
        return nullptr;
    }
    if (side == 0) {
        return &tried[EarlierFirst];
    }
    // Two updates give the same in either order, and go wrong only where one interrupts the other.
    const bool interrupts = !between(tried[EarlierFirst], tried[LaterFirst]).matters() &&
                            between(tried[EarlierFirst], tried[Interrupted]).matters();
    return &tried[interrupts ? Interrupted : LaterFirst];
}

const TriedOrder* OrderSearch::breaking() const {
    return breaker && over ? &tried[*breaker] : nullptr;
}

}  // namespace warplens
