#include "gui/host/host_panel.h"

#include "gui/host/host_words.h"
#include "gui/host/memory_view.h"
#include "gui/host/timeline_view.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QScopedValueRollback>
#include <QTimer>
#include <algorithm>

namespace warplens {
namespace {

/// The map has nothing to say about it, or less than the pointers have.
bool liesInHostCode(const Finding& finding, const HostStory& story, const HostEvent& event) {
    return finding.launch < 0 ||
           std::ranges::any_of(
               event.uses,
               [&](const BufferUse& use) {
                   return use.misuse == Misuse::Blank
                              ? use.aim == Aim::Buffer && story.buffers[use.buffer].filledAt < 0 &&
                                    use.reads && event.deed == HostDeed::Launch
                              : use.misuse != Misuse::Fine && use.misuse != Misuse::TooShort;
               });
}

}  // namespace

HostPanel::HostPanel(Workbench& bench)
    : workbench(bench), timeline(named(new TimelineView, "timeline")),
      memory(named(new MemoryView, "memory")), memoryArea(new QScrollArea),
      caption(named(makeParagraph({}, "strong"), "hostEvent")),
      threads(makeButton(tr("Show its threads"), "showThreads", "link")) {
    setObjectName("host");
    makeScrollingColumn(memoryArea, {}, 0)->addWidget(memory);
    QHBoxLayout* heading = makeRow({});
    heading->setContentsMargins(6, 0, 8, 0);
    heading->addWidget(caption, 1);
    heading->addWidget(threads, 0, Qt::AlignTop);
    QVBoxLayout* right = makeColumn(nullptr, {}, 2);
    right->addLayout(heading);
    right->addWidget(memoryArea, 1);
    QHBoxLayout* row = makeRow({}, 6);
    row->setContentsMargins(4, 4, 2, 2);
    row->addWidget(timeline, 45);
    row->addLayout(right, 55);
    setLayout(row);

    connect(timeline, &TimelineView::chosen, this, &HostPanel::choose);
    connect(threads, &QPushButton::clicked, this, [this] {
        workbench.selection().showLaunch(*report, story->events[current].launch);
        workbench.showView("map");
    });
    connect(&workbench, &Workbench::changed, this, &HostPanel::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, [this] {
        story.reset();
        followed = {};
    });
}

bool HostPanel::isOffered(const Workbench& bench) {
    const RunResult& result = bench.result();
    return result.host && result.lastRun && result.host->events.size() > 1;
}

void HostPanel::resizeEvent(QResizeEvent* /*event*/) {
    // Side by side in less room, both would cut their words short.
    static_cast<QBoxLayout*>(layout())->setDirection(
        width() < theme::px(540) ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void HostPanel::refresh() {
    const RunResult& result = workbench.result();
    if (!isOffered(workbench)) {
        return;
    }
    if (story != result.host || report != result.lastRun) {
        takeStory();
    }
    followFinding();
}

void HostPanel::takeStory() {
    const bool isFirst = !story;
    story = workbench.result().host;
    report = workbench.result().lastRun;
    std::map<size_t, Severity> marks;
    for (const Finding& finding : report->findings) {
        if (finding.hostEvent >= 0 && finding.severity != Severity::Note) {
            marks.try_emplace(finding.hostEvent, finding.severity);
        }
    }
    timeline->showStory(story, std::move(marks));
    if (isFirst) {
        current = std::ranges::find(story->events, HostDeed::Launch, &HostEvent::deed) -
                  story->events.begin();
    }
    const Finding* finding = workbench.finding();
    showMoment(
        std::min(finding != nullptr && finding->hostEvent >= 0 ? finding->hostEvent : current,
                 story->events.size() - 1));
}

void HostPanel::followFinding() {
    const Finding* finding = workbench.finding();
    const uint32_t launch = workbench.selection().page().launch;
    const bool isOtherLaunch = std::exchange(followedLaunch, launch) != launch;
    if (finding == nullptr || finding->hostEvent < 0 || workbench.result().report != report ||
        std::cmp_greater_equal(finding->hostEvent, story->events.size())) {
        return;
    }
    const uint64_t click = workbench.focus().click;
    const std::tuple now(finding->kind, finding->line, click);
    if (std::exchange(followed, now) == now) {
        return;
    }
    showMoment(finding->hostEvent);
    // Whoever picks a launch wants to see it, although that also selects a mistake of the host's.
    if (isChoosing || (isOtherLaunch && click != 0 && finding->launch < 0)) {
        return;
    }
    // One forgotten cudaFree does not take the map away.
    if (liesInHostCode(*finding, *story, story->events[current])) {
        if (finding->severity == Severity::Error || click != 0 || finding->count > 1) {
            workbench.showView("host");
        }
    } else if (isVisible()) {
        workbench.showView("map");
    }
}

void HostPanel::choose(size_t event) {
    showMoment(event);
    const auto finding = std::ranges::find_if(report->findings, [&](const Finding& candidate) {
        return std::cmp_equal(candidate.hostEvent, event) && candidate.severity != Severity::Note;
    });
    const QScopedValueRollback staying(isChoosing, true);
    if (finding != report->findings.end() && report == workbench.result().report) {
        workbench.selection().selectFinding(*report, finding - report->findings.begin());
    } else {
        workbench.selection().select({}, {}, story->events[event].line);
    }
}

void HostPanel::showMoment(size_t event) {
    current = event;
    const HostEvent& own = story->events[event];
    timeline->setCurrent(event);
    memory->showMoment(story, event);
    caption->setText(HostWords::sentence(*story, own));
    threads->setVisible(own.launch >= 0 && own.error.empty());
    // Later, since the diagram takes its new height only in the event loop.
    QTimer::singleShot(0, this, [this] {
        if (const QRect area = memory->activeArea(); area.isValid()) {
            memoryArea->ensureVisible(0, area.center().y(), 0, area.height() / 2 + 24);
        }
    });
}

}  // namespace warplens
