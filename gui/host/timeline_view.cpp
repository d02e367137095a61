#include "gui/host/timeline_view.h"

#include "gui/host/arrows.h"
#include "gui/host/host_words.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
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
        lanes.push_back({tr("Host"), HostWords::thread(thread)});
    }
    for (const auto& [device, place] : streams) {
        const HostStream& stream = story->streams[place];
        const QString name = stream.name.empty() ? tr("own") : QString::fromStdString(stream.name);
        streamLanes[place] = lanes.size();
        lanes.push_back({HostWords::gpu(device), stream.isDefault ? tr("default") : name, device});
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
    fitScrollBar();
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

void TimelineView::mousePressEvent(QMouseEvent* event) {
    for (size_t place = 0; place < rows.size() && event->pos().y() > headingHeight(); ++place) {
        if (rowOf(place).contains(event->pos())) {
            emit chosen(place);
            return;
        }
    }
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
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
        const Lane& own = lanes[lane];
        const QRectF cell(middleOf(lane) - width / 2, px(2), width, px(14));
        if (lane == 0 || lanes[lane - 1].group != own.group) {
            const auto count =
                static_cast<qreal>(std::ranges::count(lanes, own.group, &Lane::group));
            const QFont font = theme::textFont(width * count < px(38) ? 9 : 11, QFont::DemiBold);
            paintText(painter, cell.adjusted(-1, 0, (count - 1) * width + 1, 0), own.group, font,
                      own.device ? gpuColour(*own.device) : theme::ink);
        }
        // Of "streams[2]", the end says more.
        const QFont font = theme::textFont(10);
        const bool fits = QFontMetricsF(font).horizontalAdvance(own.name) <= width;
        const qsizetype index = own.name.indexOf('[');
        paintText(painter, cell.translated(0, px(14)),
                  fits || index < 0 ? own.name : own.name.mid(index), font, theme::muted);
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
    paintText(painter, text, HostWords::event(*story, own),
              theme::textFont(12, isWrong || own.deed == HostDeed::Launch ? QFont::DemiBold
                                                                          : QFont::Normal),
              colour, Qt::AlignLeft);
    if (own.skipped != 0) {
        paintText(painter, text.translated(0, -row.height()),
                  tr("… %1 more like these").arg(Words::number(own.skipped)), theme::textFont(11),
                  theme::muted, Qt::AlignLeft);
    }
}

}  // namespace warplens
