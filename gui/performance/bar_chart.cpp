#include "gui/performance/bar_chart.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <qcustomplot.h>

namespace warplens {
namespace {

int rowHeight() {
    return theme::px(24);
}

QCPBars* addBars(QCustomPlot& plot, const QColor& colour) {
    auto* bars = new QCPBars(plot.yAxis, plot.xAxis);
    bars->setPen(Qt::NoPen);
    bars->setBrush(colour);
    bars->setWidth(0.6);
    bars->setStackingGap(0);
    return bars;
}

/// `x` is in pixels.
void addText(QCustomPlot& plot, const QString& text, const QFont& font, const QColor& colour,
             double x, double row) {
    auto* item = new QCPItemText(&plot);
    item->setClipToAxisRect(false);
    item->setText(text);
    item->setFont(font);
    item->setColor(colour);
    item->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    item->position->setTypeX(QCPItemPosition::ptAbsolute);
    item->position->setCoords(x, row);
}

void addBand(QCustomPlot& plot, double row) {
    auto* band = new QCPItemRect(&plot);
    band->setClipToAxisRect(false);
    band->setLayer("grid");
    band->setPen(Qt::NoPen);
    band->setBrush(theme::tint(theme::accent, 0.1F));
    band->topLeft->setTypeX(QCPItemPosition::ptViewportRatio);
    band->bottomRight->setTypeX(QCPItemPosition::ptViewportRatio);
    band->topLeft->setCoords(0, row - 0.5);
    band->bottomRight->setCoords(1, row + 0.5);
}

}  // namespace

BarChart::BarChart(const QString& name, const QString& description) : canvas(new QCustomPlot) {
    setObjectName(name);
    setAccessibleName(description);
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWidget(canvas);
    canvas->setFocusProxy(this);
    canvas->xAxis->setVisible(false);
    canvas->yAxis->setVisible(false);
    canvas->yAxis->setRangeReversed(true);
    canvas->axisRect()->setAutoMargins(QCP::msNone);
    // Queued, since the choice redraws the plot, which is still handling the click.
    connect(canvas, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const size_t row = event->pos().y() / rowHeight(); row < all.size()) {
            QTimer::singleShot(0, this, [this, row] { emit picked(row); });
        }
    });
    theme::onChange(this, [this] { redraw(); });
}

void BarChart::setRows(std::vector<Row> shown, std::optional<size_t> chosen) {
    if (shown != all || chosen != lit) {
        all = std::move(shown);
        lit = chosen;
        redraw();
    }
}

QPoint BarChart::centreOf(size_t row) const {
    return {canvas->width() / 2, static_cast<int>(row) * rowHeight() + rowHeight() / 2};
}

int BarChart::fullHeight() const {
    return static_cast<int>(all.size()) * rowHeight();
}

void BarChart::keyPressEvent(QKeyEvent* event) {
    const bool down = event->key() == Qt::Key_Down;
    if (all.empty() || (!down && event->key() != Qt::Key_Up)) {
        QScrollArea::keyPressEvent(event);
        return;
    }
    emit picked(lit ? (*lit + (down ? 1 : all.size() - 1)) % all.size() : 0);
}

void BarChart::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    redraw();
}

void BarChart::redraw() {
    canvas->clearPlottables();
    canvas->clearItems();
    canvas->setBackground(theme::paper);
    canvas->setMinimumHeight(fullHeight());
    const QFontMetrics labels(theme::codeFont());
    const QFontMetrics texts(theme::textFont(12));
    const int width = viewport()->width();
    const int gap = theme::px(10);
    int labelRoom = 0;
    int textRoom = 0;
    double longest = 1e-9;
    for (const Row& row : all) {
        labelRoom = std::clamp(labels.horizontalAdvance(row.label) + 2, labelRoom, width / 2);
        textRoom = std::max(textRoom, texts.horizontalAdvance(row.text));
        longest = std::max(longest, row.needed + row.wasted);
    }
    const int left = labelRoom + 2 * gap;
    const int barRoom = std::max(width - left - textRoom - 2 * gap, gap);
    canvas->axisRect()->setMargins({left, 0, width - left - barRoom, 0});
    canvas->xAxis->setRange(0, longest);
    canvas->yAxis->setRange(
        -0.5,
        static_cast<double>(std::max(fullHeight(), viewport()->height())) / rowHeight() - 0.5);

    QCPBars* needed = addBars(*canvas, theme::tint(theme::accent, 0.8F));
    QCPBars* wasted = addBars(*canvas, theme::tint(theme::warning, 0.4F));
    wasted->moveAbove(needed);
    QStringList spoken;
    double place = 0;
    for (const Row& row : all) {
        needed->addData(place, row.needed);
        wasted->addData(place, row.wasted);
        addText(*canvas, labels.elidedText(row.label, Qt::ElideRight, labelRoom), theme::codeFont(),
                theme::ink, gap, place);
        addText(*canvas, row.text, theme::textFont(12), theme::muted,
                left + gap + barRoom * (row.needed + row.wasted) / longest, place++);
        spoken << row.label + ": " + row.text;
    }
    setAccessibleDescription(spoken.join('\n'));
    if (lit) {
        addBand(*canvas, static_cast<double>(*lit));
        ensureVisible(0, centreOf(*lit).y(), 0, rowHeight() / 2);
    }
    canvas->replot(QCustomPlot::rpQueuedReplot);
}

}  // namespace warplens
