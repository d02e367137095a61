#include "gui/inspector/inspector_panel.h"

#include "engine/model/values.h"
#include "gui/inspector/access_list.h"
#include "gui/inspector/derivation_view.h"
#include "gui/state/inquiries.h"
#include "gui/state/stepper.h"
#include "gui/state/story_reading.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

namespace warplens {
namespace {

constexpr size_t mostRows = 500;

QString variablesText(const std::vector<VariableValue>& variables) {
    QStringList all;
    for (const VariableValue& variable : variables) {
        // Lines break between variables only.
        all << QString::fromStdString(variable.name + " = " + variable.value)
                   .replace(' ', QChar::Nbsp);
    }
    return all.join(",  ");
}

QString elementTitle(const ArrayPicture& array, int64_t index) {
    const QString actual = Words::elementWithValue(array, index);
    const ElementState state = elementState(array, index);
    return state.wrong && state.expected != nullptr
               ? InspectorPanel::tr("%1, expected %2")
                     .arg(actual, QString::fromStdString(elementText(*array.type, state.expected)))
               : actual;
}

}  // namespace

InspectorPanel::InspectorPanel(Workbench& bench)
    : workbench(bench), column(makeScrollingColumn(this, {10, 7, 10, 4}, 5)),
      title(named(makeLabel({}, "strong"), "inspected")),
      facts(named(makeLabel({}, "hint"), "inspectedFacts")),
      otherThread(makeButton(tr("Other thread"), "otherThread", "link")),
      variables(named(makeParagraph({}, "code"), "variables")), derivation(new DerivationView),
      listTitle(makeLabel({}, "heading")),
      allThreads(makeButton(tr("All threads"), "allThreads", "link")),
      origins(makeButton(tr("Where is it from?"), "followBack", "link")), list(new AccessList),
      remark(named(makeParagraph({}, "hint"), "inspectedRemark")),
      earlier(makeButton(tr("Earlier"), "earlierAccesses", "link")),
      later(makeButton(tr("Later"), "laterAccesses", "link")) {
    facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    remark->setAlignment(Qt::AlignTop);
    list->setToolTip(tr("A double click goes to the step."));

    QHBoxLayout* heading = makeRow({title, facts, otherThread});
    heading->setStretch(1, 1);
    QHBoxLayout* footer = makeRow({remark, earlier, later});
    footer->setStretch(0, 1);
    column->addLayout(heading);
    column->addWidget(derivation);
    column->addWidget(variables);
    column->addLayout(makeRow({listTitle, nullptr, allThreads, origins}, 10));
    column->addWidget(list, 1000);
    column->addLayout(footer);
    column->addStretch(1);

    // Queued, since choosing a row can replace the rows.
    connect(list, &QTreeWidget::itemSelectionChanged, this, &InspectorPanel::chooseRow,
            Qt::QueuedConnection);
    connect(list, &QTreeWidget::itemActivated, this, [this] {
        if (const int row = list->currentIndex().row();
            row >= 0 && workbench.stepper().obstacle().isEmpty()) {
            workbench.stepper().goTo(list->stepOf(row));
        }
    });
    connect(otherThread, &QPushButton::clicked, this,
            [this] { workbench.selection().leadWithNextThread(); });
    connect(allThreads, &QPushButton::clicked, this,
            [this] { workbench.selection().select({}, {workbench.focus().elements.front()}); });
    connect(origins, &QPushButton::clicked, this, [this] { workbench.showView("origins"); });
    for (QPushButton* button : {earlier, later}) {
        connect(button, &QPushButton::clicked, this, [this, button] {
            const uint64_t skipped = listed.history->skipped;
            workbench.inquiries().skipInHistory(
                button == later ? skipped + mostRows
                                : skipped - std::min<uint64_t>(skipped, mostRows));
            refresh();
        });
    }
    connect(&workbench, &Workbench::changed, this, &InspectorPanel::refresh);
    connect(&workbench, &Workbench::stepped, this, &InspectorPanel::refresh);
    theme::onChange(this, [this] {
        listed = {};
        refresh();
    });
}

void InspectorPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

InspectorPanel::Listed InspectorPanel::wanted() {
    const Focus& focus = workbench.focus();
    const Finding* finding = workbench.finding();
    Listed now{workbench.result().scene};
    if (!now.scene) {
        return now;
    }
    // Of findings, only a race is told better by its element than by its thread.
    const bool aboutElement =
        !focus.elements.empty() &&
        (focus.threads.empty() || finding == nullptr || finding->kind == "data-race");
    if (aboutElement) {
        now.element = focus.elements.front();
        now.history = workbench.inquiries().history(*now.element);
    } else if (!focus.threads.empty()) {
        now.thread = focus.threads.front();
        now.story = workbench.story();
    }
    return now;
}

void InspectorPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    widget()->setEnabled(!workbench.result().stale);
    if (const Listed now = wanted(); now != listed || !now.scene) {
        listed = now;
        list->clearRows();
        rowAccesses.clear();
        showText(remark, {});
        if (listed.history) {
            listHistory();
        } else if (listed.story) {
            listStory();
        } else if (listed.element || (listed.thread && workbench.document().isRecorded)) {
            listDrawnAccesses();
        } else if (!listed.thread && listed.scene && listed.scene->drawnThreads() > 0) {
            showText(remark, tr("Click a thread to see how it finds its elements, or an element to "
                                "see all that happens to it."));
        }
        list->setVisible(list->topLevelItemCount() > 0);
    }
    const History* history = listed.history.get();
    earlier->setVisible(history != nullptr && history->skipped != 0);
    later->setVisible(history != nullptr &&
                      history->skipped + history->accesses.size() < history->count);
    allThreads->setVisible(history != nullptr && workbench.finding() != nullptr &&
                           !workbench.focus().threads.empty());
    origins->setVisible(history != nullptr && !history->lastWrite.empty());
    const std::optional<uint64_t> step = workbench.stepper().position();
    if (const std::optional<int> latest = list->showStep(step); step && history != nullptr) {
        list->pick(latest);
    }
    showTitles();
    showThread(workbench.story().get());
}

void InspectorPanel::showTitles() {
    const Focus& focus = workbench.focus();
    const Scene* scene = workbench.scene().get();
    const auto place = listed.element ? scene->placeOf(*listed.element) : std::nullopt;
    const QString element = place && listed.element
                                ? elementTitle(scene->array(*place), listed.element->index)
                                : QString();
    otherThread->setVisible(scene != nullptr && focus.threads.size() > 1);
    if (scene == nullptr || focus.threads.empty()) {
        showText(title, element);
        showText(facts, {});
        showText(listTitle, listed.history ? tr("History") : QString());
        return;
    }
    const ThreadRef thread = focus.threads.front();
    const std::optional<uint32_t> drawn = scene->drawnThread(thread);
    // In the order of the enumeration.
    const std::array states{tr("has not started"), tr("awaits its warp's turn"), tr("runs"),
                            tr("is masked off"),   tr("waits at a barrier"),     tr("has ended")};
    showText(title, Words::capitalised(Words::thread(scene->shape(), thread)));
    showText(facts, scene->step() != nullptr && drawn
                        ? states.at(static_cast<size_t>(scene->step()->lanes[*drawn]))
                        : Words::lane(thread));
    showText(listTitle, element);
}

void InspectorPanel::showThread(const ThreadStory* story) {
    if (story == nullptr) {
        derivation->setDerivations({});
        showText(variables, {});
        return;
    }
    const StoryReading reading(workbench, *story);
    derivation->setDerivations(reading.derivations);
    // A long derivation would push an element's history out of sight, and any step may bring one.
    const bool historyLeads =
        listed.element && (workbench.stepper().position() || reading.derivations.size() > 2);
    if (historyLeads != (column->indexOf(derivation) > column->indexOf(list))) {
        column->removeWidget(derivation);
        column->removeWidget(variables);
        const int place = historyLeads ? column->count() - 1 : 1;
        column->insertWidget(place, derivation);
        column->insertWidget(place + 1, variables);
    }
    // Else the editor's notes and the numbers under the terms say enough.
    const bool listsVariables = workbench.stepper().position() || reading.derivations.empty();
    showText(variables, listsVariables ? variablesText(reading.variables) : QString());
    if (listed.story) {
        list->pick(reading.access ? std::optional<int>(*reading.access) : std::nullopt);
    }
}

void InspectorPanel::listStory() {
    const ThreadStory& story = *listed.story;
    for (const ThreadStep& step : story.steps) {
        const QString outside = step.faults ? tr("stops the launch") : tr("outside the array");
        const std::string& name = step.elementName.empty() ? step.expression : step.elementName;
        const QColor colour = step.outside ? theme::error : theme::ink;
        list->addRow({tr("line %1").arg(step.line),
                      Words::verb(step.kind) + ' ' + QString::fromStdString(name),
                      step.outside ? outside : QString::fromStdString(step.value)},
                     colour, colour, step.step);
    }
    if (story.afterStep != 0) {
        showText(remark, tr("Only its accesses around this step are listed."));
    } else if (story.cut) {
        showText(remark, tr("Only its first accesses are listed."));
    } else if (story.steps.empty()) {
        showText(remark, listed.scene->picture().endedEarly
                             ? tr("The launch ended before this thread touched any array.")
                             : tr("This thread touches no array."));
    }
}

void InspectorPanel::listHistory() {
    const History& history = *listed.history;
    if (!history.startValue.empty() && history.skipped == 0) {
        rowAccesses.emplace_back();
        list->addRow({{}, tr("before the launch"), QString::fromStdString(history.startValue)},
                     theme::muted, theme::muted, 0);
    }
    for (const ElementAccess& access : history.accesses) {
        rowAccesses.emplace_back(access);
        const bool isWrong = access.races || access.unset || access.value.empty();
        list->addRow({tr("line %1").arg(access.line),
                      Words::thread(listed.scene->shape(), access.thread), Words::deed(access)},
                     theme::blockColour(access.thread.block), isWrong ? theme::error : theme::ink,
                     access.step);
    }
    const auto race = std::ranges::find_if(
        rowAccesses, [](const auto& access) { return access && access->races; });
    if (race != rowAccesses.end()) {
        list->reveal(static_cast<int>(race - rowAccesses.begin()));
    }
    if (history.count == 0) {
        showText(remark, tr("No thread touches this element."));
    } else if (history.count > history.accesses.size()) {
        showText(remark, tr("Accesses %1 to %2 of %3.")
                             .arg(Words::number(history.skipped + 1),
                                  Words::number(history.skipped + history.accesses.size()),
                                  Words::number(history.count)));
    }
}

void InspectorPanel::listDrawnAccesses() {
    const Scene& scene = *listed.scene;
    size_t count = 0;
    for (const Access& access : scene.picture().accesses) {
        const ThreadRef thread = scene.threadRef(access.thread());
        const bool belongs =
            listed.element ? scene.elementRef(access.array(), access.index()) == listed.element
                           : thread == listed.thread;
        if (!belongs || ++count > mostRows) {
            continue;
        }
        rowAccesses.emplace_back(ElementAccess{.thread = thread, .line = access.line()});
        const QString line = tr("line %1").arg(access.line());
        const ArrayPicture& array = scene.array(access.array());
        const bool outside = isOutside(array, access.index());
        const QColor colour = outside ? theme::error : theme::ink;
        if (listed.element) {
            list->addRow({line, Words::thread(scene.shape(), thread), Words::verb(access.kind())},
                         theme::blockColour(thread.block), colour, 0);
        } else {
            list->addRow({line,
                          Words::verb(access.kind()) + ' ' + Words::element(array, access.index()),
                          outside ? tr("outside the array") : QString()},
                         colour, colour, 0);
        }
    }
    if (listed.thread) {
        showText(remark, tr("A saved run does not say how a thread finds its indices. F5 runs the "
                            "source again."));
    } else if (count > mostRows) {
        showText(
            remark,
            tr("The first %1 of %2 accesses.").arg(Words::number(mostRows), Words::number(count)));
    } else if (count == 0) {
        showText(remark, tr("None of the drawn accesses touches this element."));
    }
}

void InspectorPanel::chooseRow() {
    const int row = list->currentIndex().row();
    if (row < 0) {
        return;
    }
    const uint64_t step = list->stepOf(row);
    if (listed.story) {
        workbench.selection().pointAtLine(listed.story->steps.at(row).line, row);
    } else if (const std::optional<ElementAccess> access = rowAccesses.at(row);
               access && listed.element) {
        workbench.selection().selectAccess(access->thread, *listed.element, access->line, step);
    } else if (access) {
        workbench.selection().pointAtLine(access->line);
    }
    if (workbench.stepper().position()) {
        workbench.stepper().goTo(step);
    }
}

}  // namespace warplens
