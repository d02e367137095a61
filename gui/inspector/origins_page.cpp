#include "gui/inspector/origins_page.h"

#include "gui/state/inquiries.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QHeaderView>
#include <QTreeWidget>
#include <deque>

namespace warplens {
namespace {

/// Branches are opened, level by level, until the tree has about this many rows.
constexpr int openRows = 40;
constexpr size_t mostLit = 512;

}  // namespace

OriginsPage::OriginsPage(Workbench& bench)
    : workbench(bench), heading(named(makeParagraph({}, "body"), "originsHeading")),
      lightInputs(makeButton(tr("Show them on the map"), "lightInputs", "small")),
      tree(named(new QTreeWidget, "originsTree")) {
    setObjectName("origins");
    tree->setColumnCount(2);
    tree->setHeaderHidden(true);
    tree->setUniformRowHeights(true);
    tree->setExpandsOnDoubleClick(false);
    tree->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    tree->setToolTip(
        tr("Under each value stand those that it was made from. A double click goes to its step."));
    QHBoxLayout* row = makeRow({heading, lightInputs});
    row->setStretch(0, 1);
    QVBoxLayout* column = makeColumn(this, {12, 4, 8, 2}, 4);
    column->addLayout(row);
    column->addWidget(tree, 1);

    connect(tree, &QTreeWidget::itemExpanded, this, &OriginsPage::addSources);
    connect(tree, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        if (const Origin* origin = originOf(item)) {
            workbench.selection().pointAtLine(origin->line);
        }
    });
    connect(tree, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        const auto held = shown;
        const Origin* origin = originOf(item);
        if (origin != nullptr && origin->kind == OriginKind::OtherBlock) {
            QTimer::singleShot(0, this, [this, element = origin->element] {
                workbench.selection().select({}, {element});
            });
        } else if (origin != nullptr) {
            workbench.stepper().goTo(origin->step);
            workbench.showView("map");
        }
    });
    connect(lightInputs, &QPushButton::clicked, this, [this] {
        std::vector<ElementRef> elements = shown->inputs;
        elements.resize(std::min(elements.size(), mostLit));
        elements.insert(elements.begin(), shown->values.front().element);
        workbench.selection().select({}, std::move(elements));
        workbench.showView("map");
    });
    connect(&workbench, &Workbench::viewWanted, this, [this](const QString& name) {
        // The stage has heard of it already, while there was no tab to turn to.
        if (name == objectName() && !std::exchange(isWanted, true)) {
            workbench.showView(name);
        }
    });
    connect(&workbench, &Workbench::documentSwitched, this, [this] { isWanted = false; });
    connect(&workbench, &Workbench::changed, this, &OriginsPage::refresh);
    connect(&workbench, &Workbench::stepped, this, &OriginsPage::refresh);
    theme::onChange(this, [this] { showOrigins(); });
}

bool OriginsPage::isOffered() const {
    return isWanted && !workbench.focus().elements.empty() && !workbench.isOnGpu() &&
           !workbench.document().isRecorded;
}

void OriginsPage::showEvent(QShowEvent* /*event*/) {
    refresh();
}

const ElementAccess* OriginsPage::chosenWrite(const History& history) const {
    const Focus& focus = workbench.focus();
    const std::optional<uint64_t> position = workbench.stepper().position();
    const std::optional<uint64_t> step = position ? position : focus.moment;
    if (history.lastWrite.empty()) {
        return nullptr;
    }
    const ElementAccess* chosen = step ? nullptr : history.lastWrite.data();
    for (const ElementAccess& access : history.accesses) {
        const bool chosenIsPicked = !position && chosen != nullptr && chosen->step == step &&
                                    std::ranges::count(focus.threads, chosen->thread) != 0;
        if (step && access.step <= *step && access.kind != AccessKind::Read && !chosenIsPicked) {
            chosen = &access;
        }
    }
    const bool isPastList = history.skipped + history.accesses.size() < history.count && step &&
                            history.lastWrite.front().step <= *step;
    return isPastList ? history.lastWrite.data() : chosen;
}

void OriginsPage::refresh() {
    if (!isVisible() || !isOffered()) {
        return;
    }
    Inquiries& inquiries = workbench.inquiries();
    const ElementRef element = workbench.focus().elements.front();
    const auto history = inquiries.history(element);
    const ElementAccess* write = history ? chosenWrite(*history) : nullptr;
    const auto origins = write != nullptr
                             ? inquiries.origins(element, write->thread, write->earlierWrites)
                             : nullptr;
    if (origins != shown) {
        shown = origins;
        showOrigins();
    }
    const bool isKnown = shown && !shown->values.empty();
    lightInputs->setVisible(isKnown && !shown->inputs.empty());
    if (isKnown) {
        heading->setText(summary());
    } else if (shown) {
        heading->setText(
            tr("The block does too much before this write for its values to be followed."));
    } else {
        heading->setText(history && write == nullptr ? tr("No thread has written this element.")
                                                     : tr("Following the values…"));
    }
}

QString OriginsPage::summary() const {
    const Origin& root = shown->values.front();
    const QString value = QString::fromStdString(root.name + " = " + root.value);
    QStringList parts;
    for (const OriginInputs& array : shown->inputCounts) {
        parts << tr("%1 of %2")
                     .arg(Words::counted(array.count, tr("element"), tr("elements")),
                          QString::fromStdString(array.name));
    }
    return parts.isEmpty()
               ? tr("%1 is made from no array.").arg(value)
               : tr("%1 is made from %2.").arg(value, QLocale().createSeparatedList(parts));
}

const Origin* OriginsPage::originOf(const QTreeWidgetItem* item) const {
    const QVariant place = item->data(0, Qt::UserRole);
    return place.isValid() && shown ? &shown->values.at(place.toUInt()) : nullptr;
}

void OriginsPage::showOrigins() {
    tree->clear();
    if (!shown || shown->values.empty() || !workbench.result().scene) {
        return;
    }
    addValue(tree->invisibleRootItem(), 0);
    int rows = 1;
    for (std::deque open{tree->topLevelItem(0)}; !open.empty() && rows < openRows;
         open.pop_front()) {
        open.front()->setExpanded(true);
        addSources(open.front());
        rows += open.front()->childCount();
        for (int child = 0; child < open.front()->childCount(); ++child) {
            open.push_back(open.front()->child(child));
        }
    }
}

void OriginsPage::addValue(QTreeWidgetItem* parent, uint32_t place) {
    const Origin& origin = shown->values[place];
    const Scene& scene = *workbench.result().scene;
    const std::optional<uint32_t> array = scene.placeOf(origin.element);
    const bool strays = array && isOutside(scene.array(*array), origin.element.index);
    const QString writer =
        tr("line %1, %2").arg(origin.line).arg(Words::thread(scene.shape(), origin.thread));
    // In the order of the enumeration.
    const std::array told{writer, tr("there before the launch"),
                          strays ? tr("outside the array") : tr("nothing had set it"),
                          tr("%1; a double click follows it further").arg(writer)};
    const bool isUnset = origin.kind == OriginKind::Unset;
    auto* item = new QTreeWidgetItem(
        parent, {QString::fromStdString(origin.name + (isUnset ? " = ?" : " = " + origin.value)),
                 told.at(static_cast<size_t>(origin.kind) % told.size())});
    item->setData(0, Qt::UserRole, place);
    item->setFont(
        0, theme::codeFont(12, origin.kind == OriginKind::Written ? QFont::Normal : QFont::Bold));
    item->setForeground(0, isUnset ? theme::error : theme::ink);
    item->setForeground(1, isUnset ? theme::error : theme::muted);
    if (!origin.sources.empty() || origin.moreSources != 0) {
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    }
}

void OriginsPage::addSources(QTreeWidgetItem* item) {
    const Origin* origin = originOf(item);
    if (origin == nullptr || item->childCount() != 0) {
        return;
    }
    for (const uint32_t source : origin->sources) {
        if (source < shown->values.size()) {
            addValue(item, source);
        }
    }
    if (origin->moreSources != 0) {
        item->addChild(
            new QTreeWidgetItem({tr("and %1 more").arg(Words::number(origin->moreSources))}));
    }
}

}  // namespace warplens
