#include "gui/sync/sync_panel.h"

#include "gui/state/workbench.h"
#include "gui/sync/barrier_menu.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QRandomGenerator>
#include <QSpinBox>

namespace warplens {

SyncPanel::SyncPanel(Workbench& bench)
    : workbench(bench), points(makeColumn(nullptr, {}, 5)),
      addBarrier(makeButton(tr("Add a barrier…"), "addBarrier", "link")),
      marginHint(makeParagraph(tr("Or click a + between two lines."), "hint")),
      order(makeChoice("order")), seed(makeSpinBox("seed", 0, 9999)), seedRow(makeSeedRow()) {
    // In the order of the enumeration.
    order->addItems({tr("Warps in lockstep"), tr("Reverse"), tr("Thread by thread"), tr("Random")});
    connect(order, &QComboBox::activated, this, [this](int chosen) {
        workbench.changeSettings([&](RunSettings& settings) {
            settings.order = static_cast<Order>(chosen);
            settings.hold.reset();
        });
    });

    auto* menu = new QMenu(this);
    addBarrier->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        fillBarrierMenu(*menu, workbench,
                        workbench.syncEdits().openSlots(workbench.document().text));
    });

    QVBoxLayout* column = makeColumn(this, {}, 5);
    column->addWidget(makeLabel(tr("Synchronization"), "heading"));
    column->addLayout(makeRow({makeRowLabel(tr("Order"), order), order}));
    column->addWidget(seedRow);
    column->addSpacing(2);
    column->addLayout(points);
    column->addWidget(addBarrier);
    column->addWidget(marginHint);
    connect(&workbench, &Workbench::changed, this, &SyncPanel::refresh);
}

void SyncPanel::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

QWidget* SyncPanel::makeSeedRow() {
    QPushButton* shuffle = makeButton(tr("Shuffle"), "shuffle", "small");
    connect(shuffle, &QPushButton::clicked, this, [this] {
        const int seeds = seed->maximum() + 1;
        seed->setValue((seed->value() + QRandomGenerator::global()->bounded(1, seeds)) % seeds);
    });
    connect(seed, &QSpinBox::valueChanged, this, [this](int value) {
        workbench.changeSettings([&](RunSettings& settings) { settings.seed = value; });
    });
    auto* row = new QWidget;
    row->setLayout(makeRow({makeRowLabel(tr("Seed"), seed), seed, shuffle, nullptr}));
    return row;
}

void SyncPanel::refresh() {
    const Document& document = workbench.document();
    const bool onGpu = workbench.isOnGpu();
    order->setEnabled(!onGpu);
    order->setToolTip(onGpu ? tr("A GPU runs the warps in an order of its own.")
                            : tr("A correct kernel gives the same result in every order."));
    const std::optional<Hold>& hold = document.settings.hold;
    const Launch* launch = workbench.launch();
    order->setPlaceholderText(
        onGpu || !hold
            ? tr("The GPU's own")
            : Words::capitalised(Words::hold(launch != nullptr ? launch->shape : Shape(), *hold)));
    order->setCurrentIndex(onGpu || hold ? -1 : static_cast<int>(document.settings.order));
    seedRow->setVisible(!onGpu && document.settings.order == Order::Random);
    showValue(seed, clampToInt(document.settings.seed));

    const SyncEdits& edits = workbench.syncEdits();
    if (edits.outline() != listed) {
        listed = edits.outline();
        listSyncPoints();
    }
    constexpr int tickWidth = 23;
    for (size_t point = 0; point < boxes.size(); ++point) {
        const SyncPoint& sync = listed->syncPoints[point];
        const QString text = QString::fromStdString(sync.text).simplified();
        const QString caption =
            tr("Line %1: %2")
                .arg(sync.line)
                .arg(sync.kind == SyncKind::Update ? tr("atomic %1").arg(text) : text);
        boxes[point]->setText(
            plainCaption(QFontMetrics(theme::textFont(12))
                             .elidedText(caption, Qt::ElideRight, width() - tickWidth)));
        boxes[point]->setToolTip(plainToolTip(caption));
        boxes[point]->setChecked(edits.isOn(point));
        boxes[point]->setEnabled(edits.fits(document.text));
    }
    const bool hasSlots = listed && !listed->barrierSlots.empty();
    addBarrier->setVisible(hasSlots);
    marginHint->setVisible(hasSlots);
    addBarrier->setEnabled(edits.fits(document.text));
}

void SyncPanel::listSyncPoints() {
    // Boxes are reused, so that the one under the pointer or the keyboard stays.
    const size_t count = listed ? listed->syncPoints.size() : 0;
    for (; boxes.size() > count; boxes.pop_back()) {
        delete boxes.back();
    }
    while (boxes.size() < count) {
        auto* box = withRole(new QCheckBox, "small");
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(box, &QCheckBox::clicked, this,
                [this, point = boxes.size()] { workbench.toggleSyncPoint(point); });
        points->addWidget(box);
        boxes.push_back(box);
    }
}

}  // namespace warplens
