#include "gui/orders/orders_page.h"

#include "gui/orders/order_card.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

std::string runWithoutOrder(const Workbench& workbench) {
    Request request = workbench.document().request();
    request.order = Order::Lockstep;
    request.seed = 0;
    request.hold.reset();
    return encodeFrame(request);
}

}  // namespace

OrdersPage::OrdersPage(Workbench& bench)
    : workbench(bench), heading(makeParagraph({}, "hint")),
      cards{new OrderCard("firstOrder"), new OrderCard("secondOrder")},
      verdict(named(makeParagraph({}, "outcome"), "orderVerdict")),
      breakOrder(makeButton(tr("Run in that order"), "breakOrder", "offer")) {
    setObjectName("orders");
    QHBoxLayout* footer = makeRow({verdict, breakOrder});
    footer->setStretch(0, 1);
    QVBoxLayout* column = makeColumn(this, {12, 4, 10, 4}, 6);
    column->addWidget(heading);
    column->addLayout(makeRow({cards[0], cards[1]}), 1);
    column->addLayout(footer);

    for (size_t side = 0; side < cards.size(); ++side) {
        connect(cards.at(side), &OrderCard::replayWanted, this, [this, side](uint64_t step) {
            const Contrast contrast = *search->contrast();
            workbench.selection().select({contrast.threads[0], contrast.threads[1]},
                                         {contrast.element});
            adopt(contrast.orders.at(side));
            workbench.showView("map");
            workbench.stepper().goTo(step);
        });
    }
    connect(breakOrder, &QPushButton::clicked, this, [this] {
        adopt(*search->breaking());
        workbench.showView("map");
    });
    connect(&workbench, &Workbench::changed, this, &OrdersPage::refresh);
    theme::onChange(this, [this] { showSearch(); });
}

bool OrdersPage::canShow(const Workbench& workbench, const Finding* finding) {
    return finding != nullptr && finding->kind == "data-race" && finding->threads.size() == 2 &&
           !finding->elements.empty() && !workbench.document().isRecorded && !workbench.isOnGpu();
}

bool OrdersPage::isOffered() const {
    return canShow(workbench, workbench.finding()) ||
           (search && searchedRun == runWithoutOrder(workbench));
}

void OrdersPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void OrdersPage::adopt(const TriedOrder& order) {
    workbench.changeSettings([&](RunSettings& settings) {
        settings.order = order.order;
        settings.seed = order.order == Order::Random ? order.seed : settings.seed;
        settings.hold = order.hold;
    });
}

void OrdersPage::refresh() {
    const Finding* race = workbench.finding();
    const bool isRace = canShow(workbench, race);
    // In another order the same race may name other threads, which is no reason to start over.
    const bool isOther =
        search && isRace && workbench.focus().click != searchedClick &&
        (race->line != search->race().line || race->launch != search->race().launch);
    if (search && (isOther || searchedRun != runWithoutOrder(workbench))) {
        search.reset();
        showSearch();
    }
    const Scene* scene = workbench.result().scene.get();
    if (!search && isVisible() && isRace && workbench.canReplay() && workbench.reportFitsText() &&
        scene != nullptr && std::cmp_equal(race->launch, scene->picture().launchNumber)) {
        search = std::make_unique<OrderSearch>(workbench, *race);
        searchedRun = runWithoutOrder(workbench);
        searchedClick = workbench.focus().click;
        connect(search.get(), &OrderSearch::changed, this, &OrdersPage::showSearch);
        showSearch();
    }
}

void OrdersPage::showSearch() {
    const Contrast* contrast = search ? search->contrast() : nullptr;
    for (size_t side = 0; side < cards.size(); ++side) {
        cards.at(side)->setVisible(contrast != nullptr);
        if (contrast != nullptr) {
            cards.at(side)->showOrder(*search, side);
        }
    }
    const auto place =
        contrast != nullptr ? search->scene().placeOf(contrast->element) : std::nullopt;
    QString told;
    if (place) {
        told = (contrast->element == search->race().elements.front()
                    ? tr("Nothing orders these two threads at %1, so a GPU may do either. Time "
                         "runs downwards.")
                    : tr("The same race shows better at %1. Nothing orders these two threads, so a "
                         "GPU may do either. Time runs downwards."))
                   .arg(Words::element(search->scene().array(*place), contrast->element.index));
    }
    showText(heading, told);
    const bool breaks = search && search->breaking() != nullptr;
    verdict->setText(verdictText());
    setTone(verdict, breaks ? "error" : "warning");
    breakOrder->setVisible(breaks);
}

QString OrdersPage::verdictText() const {
    if (!search || !search->isOver()) {
        return tr("Trying other orders…");
    }
    const TriedOrder& usual = *search->lockstep();
    if (usual.result.report->status == Status::Crashed && !usual.result.scene) {
        return tr("No other order could be tried. %1")
            .arg(QString::fromStdString(usual.result.report->reason));
    }
    if (const TriedOrder* other = search->breaking()) {
        return tr("The result depends on the order. In lockstep, %1. If %2, %3.")
            .arg(OrderCard::resultOf(*search, usual, *other),
                 OrderCard::titleOf(search->scene().shape(), *other),
                 OrderCard::resultOf(*search, *other, usual));
    }
    return tr("None of the %1 orders that were tried changes the result. It is a race all the "
              "same: other data or another compiler may bring it out.")
        .arg(search->triedCount());
}

}  // namespace warplens
