#include "gui/host/timeline_view.h"

#include "gui/host/arrows.h"
#include "gui/host/host_words.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <set>

namespace warplens {
namespace {

using theme::px;

int rowHeight() {
    return px(20);
}

int headingHeight() {
    return px(32);
}

bool isWork(const HostEvent& event) {
    return event.stream >= 0 && event.deed != HostDeed::Wait && event.deed != HostDeed::Record &&
           event.deed != HostDeed::StreamWait;
}

}  // namespace

TimelineView::TimelineView() {
    setAccessibleName(tr("The host's events"));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    theme::onChange(this, [this] { fitScrollBar(); });
}

void TimelineView::showStory(std::shared_ptr<const HostStory> told,
                             std::map<size_t, Severity> marks) {
    story = std::move(told);
    findings = std::move(marks);
    rows.clear();
    for (const HostEvent& event : story->events) {
        rows.push_back((rows.empty() ? 0 : rows.back() + 1) + (event.skipped != 0 ? 1 : 0));
    }
    findLanes();
    fitScrollBar();
}

void TimelineView::findLanes() {
    std::set<uint32_t> threads;
    std::set<std::pair<uint32_t, int32_t>> streams;
    for (const HostEvent& event : story->events) {
        threads.insert(event.thread);
        if (event.stream >= 0) {
            streams.emplace(story->streams[event.stream].device, event.stream);
        }
    }
    lanes.clear();
    for (const uint32_t thread : threads) {
        threadLanes[thread] = lanes.size();
        lanes.push_back({tr("Host"), HostWords::thread(thread), thread});
    }
    for (const auto& [device, place] : streams) {
        const HostStream& stream = story->streams[place];
        const QString name = stream.name.empty() ? tr("own") : QString::fromStdString(stream.name);
        streamLanes[place] = lanes.size();
        lanes.push_back(
            {HostWords::gpu(device), stream.isDefault ? tr("default") : name, device, device});
    }
}

QStringList TimelineView::laneNames() const {
    QStringList names;
    for (const Lane& lane : lanes) {
        names << lane.group + ' ' + lane.name;
    }
    return names;
}

void TimelineView::setCurrent(size_t event) {
    current = event;
    reveal(event);
    viewport()->update();
}

QRect TimelineView::reveal(size_t event) {
    const int top = rows.at(event) * rowHeight();
    const int room = viewport()->height() - headingHeight();
    const int margin = std::min(2 * rowHeight(), std::max(room - rowHeight(), 0) / 2);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(std::min(std::max(bar.value(), top + rowHeight() + margin - room), top - margin));
    return rowOf(event);
}

void TimelineView::fitScrollBar() {
    const int room = viewport()->height() - headingHeight();
    verticalScrollBar()->setRange(
        0, rows.empty() ? 0 : std::max(0, (rows.back() + 1) * rowHeight() - room));
    verticalScrollBar()->setPageStep(room);
    verticalScrollBar()->setSingleStep(rowHeight());
    viewport()->update();
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    showEvent(nullptr);
}

void TimelineView::showEvent(QShowEvent* /*event*/) {
    fitScrollBar();
    if (current < rows.size()) {
        reveal(current);
    }
}

int TimelineView::laneWidth() const {
    return std::clamp(viewport()->width() * 48 / 100 / std::max(1, static_cast<int>(lanes.size())),
                      px(6), px(48));
}

qreal TimelineView::middleOf(size_t lane) const {
    return px(2) + (static_cast<qreal>(lane) + 0.5) * laneWidth();
}

QRect TimelineView::rowOf(size_t event) const {
    return {0, headingHeight() + rows[event] * rowHeight() - verticalScrollBar()->value(),
            viewport()->width(), rowHeight()};
}

std::optional<size_t> TimelineView::eventAt(QPoint point) const {
    for (size_t place = 0; place < rows.size() && point.y() > headingHeight(); ++place) {
        if (rowOf(place).contains(point)) {
            return place;
        }
    }
    return std::nullopt;
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<size_t> clicked = eventAt(event->pos())) {
        emit chosen(*clicked);
    }
}

bool TimelineView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto& help = static_cast<QHelpEvent&>(*event);
    QString text = laneNames().value((help.pos().x() - px(2)) / laneWidth());
    if (const std::optional<size_t> pointed = eventAt(help.pos())) {
        text = HostWords::sentence(*story, story->events[*pointed]);
    }
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const size_t last = rows.size() - 1;
    const std::map<int, size_t> targets{{Qt::Key_Up, std::max<size_t>(current, 1) - 1},
                                        {Qt::Key_Down, std::min(current + 1, last)},
                                        {Qt::Key_Home, 0},
                                        {Qt::Key_End, last}};
    if (const auto target = targets.find(event->key()); target != targets.end() && !rows.empty()) {
        emit chosen(target->second);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::paper);
    if (current >= rows.size()) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isWrong = findings.contains(current);
    painter.fillRect(
        rowOf(current),
        theme::tint(isWrong ? severityColour(findings.at(current)) : theme::accent, 0.13F));
    painter.setPen(theme::rule);
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        painter.drawLine(
            QLineF(middleOf(lane), 0, middleOf(lane), rowOf(rows.size() - 1).center().y()));
    }
    for (size_t event = 0; event < rows.size(); ++event) {
        paintWork(painter, event);
    }
    for (size_t event = 0; event < rows.size(); ++event) {
        if (rowOf(event).adjusted(0, -rowHeight(), 0, 0).intersects(viewport()->rect())) {
            paintRow(painter, event);
        }
    }
    paintHeading(painter);
}

void TimelineView::paintHeading(QPainter& painter) const {
    painter.fillRect(0, 0, viewport()->width(), headingHeight(), theme::paper);
    const qreal width = laneWidth();
    // Narrow lanes have room for a number only, so all GPUs share one heading.
    const bool isNarrow = width < px(36);
    const auto groupOf = [&](const Lane& lane) {
        return isNarrow && lane.device ? tr("GPU") : lane.group;
    };
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        const Lane& own = lanes[lane];
        const QRectF cell(middleOf(lane) - width / 2, px(2), width, px(14));
        const QColor colour = own.device ? gpuColour(*own.device) : theme::ink;
        if (lane == 0 || groupOf(lanes[lane - 1]) != groupOf(own)) {
            const auto count = static_cast<qreal>(std::ranges::count(lanes, groupOf(own), groupOf));
            paintText(painter, cell.adjusted(-px(3), 0, (count - 1) * width + px(3), 0),
                      groupOf(own), theme::textFont(11, QFont::DemiBold),
                      isNarrow ? theme::ink : colour);
        }
        paintText(painter, cell.translated(0, px(14)),
                  isNarrow ? QString::number(own.number) : own.name, theme::textFont(10),
                  isNarrow ? colour : theme::muted);
    }
}

void TimelineView::paintWork(QPainter& painter, size_t event) const {
    const HostEvent& own = story->events[event];
    if (own.stream < 0) {
        return;
    }
    const QColor colour = gpuColour(story->streams[own.stream].device);
    const QPointF start(middleOf(streamLanes.at(own.stream)), QRectF(rowOf(event)).center().y());
    if (own.follows >= 0 && story->events[own.follows].stream >= 0) {
        const QPointF recorded(middleOf(streamLanes.at(story->events[own.follows].stream)),
                               QRectF(rowOf(own.follows)).center().y());
        paintArrow(painter, bend(recorded, start), colour, 1.2, Qt::DashLine);
    }
    if (!isWork(own)) {
        return;
    }
    const size_t last =
        own.awaitedAt >= 0 ? std::min<size_t>(own.awaitedAt, rows.size() - 1) : rows.size() - 1;
    const qreal end = QRectF(rowOf(last)).center().y();
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::tint(colour, 0.4F));
    painter.drawRoundedRect(
        QRectF(start.x() - px(3), start.y() - px(3), px(6), end - start.y() + px(6)), 2, 2);
    if (own.awaitedAt >= 0 && last != event) {
        QPainterPath back({start.x() - px(3), end + px(5)});
        back.lineTo(middleOf(threadLanes.at(story->events[last].thread)) + px(3), end + px(5));
        paintArrow(painter, back, theme::faint, 1, Qt::DashLine);
    }
}

void TimelineView::paintRow(QPainter& painter, size_t event) const {
    const HostEvent& own = story->events[event];
    const QRectF row = rowOf(event);
    const auto finding = findings.find(event);
    const bool isWrong = finding != findings.end();
    const QColor plain = own.error.empty() ? theme::ink : theme::faint;
    const QColor colour = isWrong ? severityColour(finding->second) : plain;
    const QPointF host(middleOf(threadLanes.at(own.thread)), row.center().y());
    painter.setPen(Qt::NoPen);
    if (own.stream >= 0 && own.deed != HostDeed::Wait) {
        const QColor gpu = isWrong ? colour : gpuColour(story->streams[own.stream].device);
        const QPointF there(middleOf(streamLanes.at(own.stream)), host.y());
        QPainterPath call(host);
        call.lineTo(there - QPointF(px(6), 0));
        paintArrow(painter, call, gpu, 1.2);
        painter.setBrush(gpu);
        // A kernel is a square, and all else a disc.
        const qreal corner = own.deed == HostDeed::Launch ? 2 : px(5);
        const qreal half = isWork(own) ? px(5) : px(3);
        painter.drawRoundedRect(QRectF(there.x() - half, there.y() - half, 2 * half, 2 * half),
                                corner, corner);
    }
    painter.setBrush(isWrong ? colour : theme::muted);
    const qreal radius = px(isWrong ? 7 : 3);
    painter.drawEllipse(host, radius, radius);
    if (isWrong) {
        paintText(painter, QRectF(host.x() - radius, row.top(), 2 * radius, row.height()), "!",
                  theme::textFont(11, QFont::Bold), theme::paper);
    }

    const qreal left = middleOf(lanes.size() - 1) + laneWidth() / 2.0;
    const QRectF text = row.adjusted(left + px(30), 0, -px(2), 0);
    paintText(painter, QRectF(left - px(6), row.top(), px(30), row.height()),
              own.line != 0 ? QString::number(own.line) : QString(), theme::codeFont(11),
              theme::muted, Qt::AlignRight);
    const QFont font = theme::textFont(12, isWrong || own.deed == HostDeed::Launch ? QFont::DemiBold
                                                                                   : QFont::Normal);
    const bool fits =
        QFontMetricsF(font).horizontalAdvance(HostWords::event(*story, own)) <= text.width();
    paintText(painter, text, HostWords::event(*story, own, !fits), font, colour, Qt::AlignLeft);
    if (own.skipped != 0) {
        paintText(painter, text.translated(0, -row.height()),
                  tr("… %1").arg(Words::counted(own.skipped, tr("more call"), tr("more calls"))),
                  theme::textFont(11), theme::muted, Qt::AlignLeft);
    }
}

}  // namespace warplens
