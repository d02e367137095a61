#include "gui/inspector/inspector_panel.h"

#include "gui/inspector/derivation_view.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QHeaderView>
#include <QTreeWidget>

namespace warplens {
namespace {

constexpr size_t mostRows = 500;

/// The step that the focus is about; failing that, one that went wrong or one that writes.
size_t mostTellingStep(const ThreadStory& story, const Focus& focus) {
    const auto weight = [&](const ThreadStep& step) {
        return std::tuple(!focus.elements.empty() && step.element == focus.elements.front(),
                          step.line == focus.line, step.outside, step.kind != AccessKind::Read);
    };
    return std::ranges::max_element(story.steps, {}, weight) - story.steps.begin();
}

/// "index = i" would only repeat the line above it.
std::vector<Derivation> withoutEcho(std::vector<Derivation> derivations) {
    if (derivations.size() > 1 && derivations.back().terms.size() == 1 &&
        derivations.back().terms.front().text == derivations[derivations.size() - 2].name) {
        derivations.pop_back();
    }
    return derivations;
}

}  // namespace

InspectorPanel::InspectorPanel(Workbench& bench)
    : workbench(bench), title(named(makeLabel({}, "strong"), "inspected")),
      facts(makeLabel({}, "hint")),
      otherThread(makeButton(tr("Other thread"), "otherThread", "link")),
      derivation(new DerivationView), list(named(new QTreeWidget, "accesses")),
      remark(makeParagraph({}, "hint")) {
    list->setColumnCount(3);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setMinimumHeight(66);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    remark->setAlignment(Qt::AlignTop);

    QHBoxLayout* heading = makeRow({title, facts, otherThread});
    heading->setStretch(1, 1);
    QVBoxLayout* column = makeScrollingColumn(this, {10, 7, 10, 4}, 6);
    column->addLayout(heading);
    column->addWidget(derivation);
    column->addWidget(list, 1000);
    column->addWidget(remark);
    column->addStretch(1);

    // Queued, since choosing a row can replace the rows.
    connect(list, &QTreeWidget::itemSelectionChanged, this, &InspectorPanel::chooseRow,
            Qt::QueuedConnection);
    connect(otherThread, &QPushButton::clicked, this,
            [this] { workbench.selection().leadWithNextThread(); });
    connect(&workbench, &Workbench::changed, this, &InspectorPanel::refresh);
}

void InspectorPanel::refresh() {
    const Focus& focus = workbench.focus();
    const bool same = scene == workbench.result().scene && story == workbench.story() &&
                      focus.threads == shown.threads && focus.elements == shown.elements &&
                      focus.finding == shown.finding;
    widget()->setEnabled(!workbench.result().stale);
    if (same && scene) {
        return;
    }
    scene = workbench.result().scene;
    story = workbench.story();
    shown = focus;

    const QSignalBlocker quiet(list);
    list->clear();
    listedAccesses.clear();
    derivation->setDerivations({});
    for (QLabel* label : {title, facts, remark}) {
        showText(label, {});
    }
    if (scene && !focus.threads.empty()) {
        showThread();
    } else if (scene && !focus.elements.empty()) {
        showElement();
    } else if (scene && scene->drawnThreads() > 0) {
        showText(remark, tr("Click a thread to see how it finds its elements, or an element to see "
                            "which threads touch it."));
    }
    otherThread->setVisible(scene && focus.threads.size() > 1);
    list->setVisible(list->topLevelItemCount() > 0);
}

void InspectorPanel::showThread() {
    const ThreadRef thread = shown.threads.front();
    showText(title, Words::capitalised(Words::thread(scene->shape(), thread)));
    showText(facts, Words::lane(thread));
    if (workbench.document().isRecorded) {
        showRecordedThread(thread);
        return;
    }
    if (!story) {
        return;
    }
    if (story->steps.empty()) {
        derivation->setDerivations(story->derivations);
        showText(remark, tr("This thread touches no array."));
        return;
    }
    for (const ThreadStep& step : story->steps) {
        addRow({tr("line %1").arg(step.line),
                Words::verb(step.kind) + ' ' + QString::fromStdString(step.elementName),
                step.outside ? tr("outside the array") : QString::fromStdString(step.value)},
               step.outside ? theme::error : theme::ink);
    }
    const size_t step = mostTellingStep(*story, shown);
    list->setCurrentItem(list->topLevelItem(static_cast<int>(step)));
    showStep(step);
    showText(remark, story->cut ? tr("Only its first accesses are listed.") : QString());
}

void InspectorPanel::showRecordedThread(ThreadRef thread) {
    const std::optional<uint32_t> drawn = scene->drawnThread(thread);
    for (const Access& access : scene->picture().accesses) {
        if (access.thread() == drawn && listedAccesses.size() < mostRows) {
            const ArrayPicture& array = scene->array(access.array());
            const bool outside = isOutside(array, access.index());
            listedAccesses.push_back(access);
            addRow({tr("line %1").arg(access.line()),
                    Words::verb(access.kind()) + ' ' + Words::element(array, access.index()),
                    outside ? tr("outside the array") : QString()},
                   outside ? theme::error : theme::ink);
        }
    }
    showText(remark, tr("A saved run does not say how a thread finds its indices. F5 runs the "
                        "source again."));
}

void InspectorPanel::showElement() {
    const ElementRef element = shown.elements.front();
    const std::optional<uint32_t> place = scene->placeOf(element);
    if (!place) {
        return;
    }
    showText(title, Words::elementWithValue(scene->array(*place), element.index));
    size_t count = 0;
    for (const Access& access : scene->picture().accesses) {
        if (access.array() == *place && access.index() == element.index && ++count <= mostRows) {
            listedAccesses.push_back(access);
            addRow({tr("line %1").arg(access.line()),
                    Words::thread(scene->shape(), scene->threadRef(access.thread())),
                    Words::verb(access.kind())},
                   theme::blockColour(scene->threadRef(access.thread()).block));
        }
    }
    if (count == 0) {
        const bool whole = scene->picture().blocks.size() == scene->shape().grid.count() &&
                           !scene->picture().accessesCut;
        showText(remark, whole ? tr("No thread touches this element.")
                               : tr("None of the drawn accesses touches this element."));
    } else if (count > mostRows) {
        showText(
            remark,
            tr("The first %1 of %2 accesses.").arg(Words::number(mostRows), Words::number(count)));
    }
}

void InspectorPanel::showStep(size_t step) {
    derivation->setDerivations(withoutEcho(story->steps.at(step).derivations));
}

void InspectorPanel::chooseRow() {
    const int row = list->currentIndex().row();
    if (row >= 0 && !listedAccesses.empty()) {
        const Access access = listedAccesses.at(row);
        workbench.selection().select({scene->threadRef(access.thread())}, shown.elements,
                                     access.line());
    } else if (row >= 0 && story) {
        showStep(row);
        workbench.selection().pointAtLine(story->steps.at(row).line);
    }
}

void InspectorPanel::addRow(const QStringList& texts, const QColor& colour) {
    auto* item = new QTreeWidgetItem(list, texts);
    item->setForeground(0, theme::muted);
    item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
    for (const int column : {1, 2}) {
        item->setForeground(column, colour);
        item->setFont(column, theme::codeFont());
    }
}

}  // namespace warplens
