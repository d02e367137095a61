#include "gui/time/scrubber.h"

#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>
#include <ranges>

namespace warplens {
namespace {

constexpr double handleRadius = 6.5;
constexpr double badgeSize = 13;

}  // namespace

Scrubber::Scrubber(Workbench& bench) : workbench(bench) {
    setObjectName("scrubber");
    setAccessibleName(tr("Steps of the launch"));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    connect(&workbench, &Workbench::stepped, this, [this] {
        if (awaitedPlace && workbench.stepper().steps() != nullptr) {
            moveTo(*std::exchange(awaitedPlace, {}));
        }
        update();
    });
    connect(&workbench, &Workbench::changed, this, qOverload<>(&QWidget::update));
}

QSize Scrubber::sizeHint() const {
    return {theme::px(80), theme::px(17)};
}

QRectF Scrubber::track() const {
    const qreal inset = theme::px(handleRadius) + 1;
    const qreal thickness = theme::px(7);
    return {inset, (height() - thickness) / 2, width() - 2 * inset, thickness};
}

qreal Scrubber::placeOf(uint64_t step) const {
    const Steps* steps = workbench.stepper().steps();
    const auto count = static_cast<qreal>(steps != nullptr ? steps->count : 0);
    return track().left() + track().width() * static_cast<qreal>(step) / std::max(count, 1.0);
}

void Scrubber::paintBlocks(QPainter& painter) const {
    const Stepper& stepper = workbench.stepper();
    const Steps& steps = *stepper.steps();
    const QRectF bar = track();
    const qreal reached = placeOf(stepper.target().value_or(0));
    for (size_t place = 0; place < steps.stretches.size(); ++place) {
        const BlockStretch& stretch = steps.stretches[place];
        QRectF part = bar;
        part.setLeft(placeOf(stretch.firstStep() - 1));
        part.setRight(placeOf(place + 1 < steps.stretches.size()
                                  ? steps.stretches[place + 1].firstStep() - 1
                                  : steps.count));
        part.setWidth(part.width() - (part.width() > 8 ? 1.5 : 0));
        const QColor colour =
            stretch.elsewhere() ? theme::faint : theme::blockColour(stretch.block());
        painter.fillRect(part, theme::tint(colour, 0.3F));
        if (part.left() < reached) {
            part.setRight(std::min(part.right(), reached));
            painter.fillRect(part, theme::tint(colour, 0.75F));
        }
    }
    // More marks than these would only darken the track.
    if (static_cast<qreal>(steps.barriers.size()) < bar.width() / 4) {
        for (const uint64_t step : steps.barriers) {
            painter.fillRect(QRectF(placeOf(step) - 0.5, bar.top() - 2, 1, bar.height() + 4),
                             theme::muted);
        }
    }
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Stepper& stepper = workbench.stepper();
    const QRectF bar = track();
    if (stepper.steps() != nullptr && stepper.steps()->count != 0) {
        paintBlocks(painter);
    } else {
        painter.fillRect(bar, theme::inputCell);
    }
    if (const auto& report = workbench.result().report) {
        const int size = theme::px(badgeSize);
        // The gravest come first, and are to lie on top.
        for (const Finding& finding : std::views::reverse(report->findings)) {
            if (const std::optional<uint64_t> step = stepper.stepOf(finding)) {
                painter.drawPixmap(QPointF(placeOf(*step), bar.center().y()) -
                                       QPointF(size, size) / 2,
                                   severityBadge(finding.severity, size, devicePixelRatio()));
            }
        }
    }
    const std::optional<uint64_t> step = stepper.target();
    const qreal radius = theme::px(handleRadius);
    painter.setPen(QPen(isEnabled() ? theme::accent : theme::rule, 2));
    painter.setBrush(
        theme::translucent(hasFocus() ? theme::tint(theme::accent, 0.2F) : theme::paper, 0.7F));
    painter.drawEllipse(QPointF(step ? placeOf(*step) : bar.right(), bar.center().y()), radius,
                        radius);
}

std::optional<size_t> Scrubber::findingAt(QPointF point) const {
    const auto& report = workbench.result().report;
    for (size_t place = 0; report && place < report->findings.size(); ++place) {
        const std::optional<uint64_t> step = workbench.stepper().stepOf(report->findings[place]);
        if (step && std::abs(placeOf(*step) - point.x()) <= theme::px(badgeSize / 2)) {
            return place;
        }
    }
    return std::nullopt;
}

void Scrubber::moveTo(qreal x) {
    Stepper& stepper = workbench.stepper();
    const Steps* steps = stepper.steps();
    if (steps == nullptr) {
        awaitedPlace = x;
        stepper.goTo(0);
    } else if (x > track().right() + 1) {
        stepper.leave();
    } else {
        const qreal share = std::clamp((x - track().left()) / track().width(), 0.0, 1.0);
        stepper.goTo(std::llround(share * static_cast<qreal>(steps->count)));
    }
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    workbench.stepper().pause();
    if (const std::optional<size_t> place = findingAt(event->position())) {
        const auto report = workbench.result().report;
        workbench.selection().selectFinding(*report, *place);
        workbench.stepper().goToFinding(report->findings[*place]);
    } else {
        moveTo(event->position().x());
    }
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        moveTo(event->position().x());
    }
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
    Stepper& stepper = workbench.stepper();
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        stepper.go(Stride::Line, key == Qt::Key_Left);
    } else if (key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        stepper.go(Stride::Barrier, key == Qt::Key_PageUp);
    } else if (key == Qt::Key_Home) {
        stepper.goTo(0);
    } else if (key == Qt::Key_End) {
        stepper.leave();
    } else if (key == Qt::Key_Space) {
        stepper.isPlaying() ? stepper.pause() : stepper.play();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool Scrubber::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<size_t> place = findingAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       place ? plainToolTip(Words::capitalised(QString::fromStdString(
                                   workbench.result().report->findings[*place].message)))
                             : tr("Each block has its colour, and each barrier a stroke."),
                       this);
    return true;
}

}  // namespace warplens
