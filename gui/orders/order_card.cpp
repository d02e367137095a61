#include "gui/orders/order_card.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace warplens {
namespace {

constexpr int longestLine = 160;
constexpr int longestValue = 9;

/// The element to quote where none differs: the one of the race, or else the first result.
std::optional<ElementRef> someResult(const Scene& scene, const ElementRef& raced) {
    if (const auto place = scene.placeOf(raced);
        place && scene.array(*place).space != Space::Shared) {
        return raced;
    }
    for (const Access& access : scene.picture().accesses) {
        if (access.kind() != AccessKind::Read &&
            scene.array(access.array()).space != Space::Shared) {
            return scene.elementRef(access.array(), access.index());
        }
    }
    return std::nullopt;
}

}  // namespace

OrderCard::OrderCard(const QString& name)
    : title(named(makeParagraph({}, "strong"), name + "Title")),
      list(named(new QTreeWidget, name + "Accesses")),
      result(named(makeParagraph({}, "strong"), name + "Result")),
      printed(makeParagraph({}, "hint")) {
    setObjectName(name);
    withRole(this, "card");
    list->setColumnCount(3);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setAllColumnsShowFocus(true);
    list->setMinimumHeight(70);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    QPushButton* replay = makeButton(tr("Replay"), name + "Replay", "small");
    replay->setToolTip(tr("Runs this order, and stops on the map at the selected access."));
    const auto askForReplay = [this] {
        const QTreeWidgetItem* item = list->currentItem();
        emit replayWanted(item != nullptr ? item->data(0, Qt::UserRole).toULongLong() : 0);
    };
    connect(replay, &QPushButton::clicked, this, askForReplay);
    connect(list, &QTreeWidget::itemActivated, this, askForReplay);

    QHBoxLayout* heading = makeRow({title, replay});
    heading->setStretch(0, 1);
    QVBoxLayout* column = makeColumn(this, {10, 7, 8, 8}, 4);
    column->addLayout(heading);
    column->addWidget(list, 1);
    column->addWidget(result);
    column->addWidget(printed);
}

QString OrderCard::titleOf(const warplens::Shape& shape, const TriedOrder& order) {
    if (order.hold) {
        return Words::hold(shape, *order.hold);
    }
    if (order.order == Order::Lockstep) {
        return tr("the warps run in lockstep");
    }
    if (order.order == Order::Random) {
        return tr("the order is random, with seed %1").arg(order.seed);
    }
    return order.order == Order::Reverse ? tr("the threads run in reverse")
                                         : tr("the threads run one by one");
}

QString OrderCard::resultOf(const OrderSearch& search, const TriedOrder& own,
                            const TriedOrder& other) {
    const Scene* scene = own.result.scene.get();
    const Divergence difference = search.between(own, other);
    if (own.result.report->status != Status::Finished && !difference.element) {
        return tr("the run does not come to its end");
    }
    if (const QString line = ownLine(own.result, other.result);
        difference.otherwise && !difference.element && !line.isEmpty()) {
        return tr("the program prints “%1”").arg(line.left(longestLine));
    }
    std::optional<ElementRef> element = difference.element;
    if (!element && scene != nullptr) {
        element = someResult(*scene, search.race().elements.front());
    }
    const auto place = element && scene != nullptr ? scene->placeOf(*element) : std::nullopt;
    return place && element ? Words::elementWithValue(scene->array(*place), element->index)
                            : tr("the run comes to its end");
}

void OrderCard::showOrder(const OrderSearch& search, size_t side) {
    const Contrast& contrast = *search.contrast();
    const TriedOrder& own = contrast.orders.at(side);
    const TriedOrder& other = contrast.orders.at(1 - side);
    const warplens::Shape& shape = search.scene().shape();
    const Hold unforced{.held = contrast.threads[1], .other = contrast.threads[0]};
    title->setText(
        Words::capitalised(side == 0 && contrast.firstIsUnforced
                               ? tr("%1, as in lockstep").arg(Words::hold(shape, unforced))
                               : titleOf(shape, own)));
    listAccesses(shape, contrast, side);
    const Divergence difference = search.between(own, other);
    result->setText(tr("Result: %1").arg(resultOf(search, own, other)));
    QStringList remarks;
    if (difference.count > 1) {
        remarks << tr("%1 elements differ.").arg(Words::number(difference.count));
    }
    if (const QString line = ownLine(own.result, other.result);
        difference.element && !line.isEmpty()) {
        remarks << tr("It prints “%1”").arg(line.left(longestLine));
    }
    showText(printed, remarks.join(' '));
}

void OrderCard::listAccesses(const warplens::Shape& shape, const Contrast& contrast, size_t side) {
    const auto& threads = contrast.threads;
    QStringList names{tr("Line")};
    for (const ThreadRef& thread : threads) {
        names << Words::capitalised(
            Words::threadAmong(shape, thread, threads[0].block == threads[1].block));
    }
    list->clear();
    list->setHeaderLabels(names);
    const History& history = contrast.orders.at(side).history;
    const std::vector<bool> changed =
        changedAccesses(history, contrast.orders.at(1 - side).history);
    QTreeWidgetItem* telling = nullptr;
    for (size_t place = 0; place < changed.size(); ++place) {
        ElementAccess access = history.accesses[place];
        const int column = access.thread == threads[0] ? 1 : 2;
        auto* item = new QTreeWidgetItem(list, {QString::number(access.line)});
        item->setToolTip(column, plainToolTip(Words::deed(access)));
        if (const QString shorter = Words::shortText(access.value, longestValue);
            !shorter.isEmpty()) {
            access.value = shorter.toStdString();
        }
        item->setText(column, Words::deed(access));
        item->setFont(column, theme::codeFont(12, changed[place] ? QFont::Bold : QFont::Normal));
        item->setForeground(0, theme::muted);
        item->setForeground(column, changed[place] ? theme::error : theme::ink);
        item->setData(0, Qt::UserRole, QVariant::fromValue<qulonglong>(access.step));
        telling = telling == nullptr && changed[place] ? item : telling;
    }
    list->setCurrentItem(telling != nullptr ? telling : list->topLevelItem(0));
    list->clearSelection();
    list->scrollToItem(list->currentItem(), QAbstractItemView::PositionAtCenter);
}

}  // namespace warplens
