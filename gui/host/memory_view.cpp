#include "gui/host/memory_view.h"

#include "gui/host/arrows.h"
#include "gui/host/host_words.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace warplens {
namespace {

using theme::px;

QPointF leftOf(const QRectF& rect) {
    return {rect.left(), rect.center().y()};
}

QPointF rightOf(const QRectF& rect) {
    return {rect.right(), rect.center().y()};
}

/// A long name is drawn smaller before it is cut.
QFont fontFor(const QString& name, qreal room, QFont::Weight weight) {
    const QFont usual = theme::codeFont(12, weight);
    return QFontMetricsF(usual).horizontalAdvance(name) <= room ? usual
                                                                : theme::textFont(10, weight);
}

}  // namespace

MemoryView::MemoryView() {
    setAccessibleName(tr("Pointers and buffers"));
    theme::onChange(this, [this] { arrange(); });
}

void MemoryView::showMoment(std::shared_ptr<const HostStory> told, size_t event) {
    story = std::move(told);
    shown = event;
    arrange();
}

void MemoryView::arrange() {
    if (story) {
        laidOut = MemoryLayout(*story, shown, width());
        setMinimumHeight(qCeil(laidOut.height));
    }
    update();
}

void MemoryView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

QRect MemoryView::activeArea() const {
    QRectF area;
    for (const MemoryLayout::Actor& actor : laidOut.actors) {
        area |= actor.rect;
    }
    for (const auto& [place, box] : laidOut.boxes) {
        area |= box.isUsed ? box.rect : QRectF();
    }
    return area.toRect();
}

bool MemoryView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = static_cast<QHelpEvent&>(*event);
    QString text;
    for (const MemoryLayout::Actor& actor : laidOut.actors) {
        text = actor.rect.contains(help.pos()) ? actor.name : text;
    }
    for (const auto& [place, box] : laidOut.boxes) {
        text = box.rect.contains(help.pos()) ? (box.title + '\n' + box.state).trimmed() : text;
    }
    for (const MemoryLayout::Variable& variable : laidOut.variables) {
        text = variable.rect.contains(help.pos()) ? variable.name + ' ' + variable.owner : text;
    }
    QToolTip::showText(help.globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

QColor MemoryView::colourOf(size_t region) const {
    const std::optional<uint32_t> device = laidOut.regions[region].device;
    return device ? gpuColour(*device) : theme::muted;
}

void MemoryView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::paper);
    painter.setRenderHint(QPainter::Antialiasing);
    for (size_t place = 0; place < laidOut.regions.size(); ++place) {
        const MemoryLayout::Region& region = laidOut.regions[place];
        painter.setPen(theme::tint(colourOf(place), 0.4F));
        painter.setBrush(theme::tint(colourOf(place), 0.05F));
        painter.drawRoundedRect(region.rect, px(7), px(7));
        paintText(painter,
                  QRectF(region.rect.topLeft() + QPointF(px(9), px(2)),
                         QSizeF(region.rect.width(), px(16))),
                  region.name, theme::textFont(11, QFont::DemiBold), colourOf(place),
                  Qt::AlignLeft);
    }
    for (const auto& [place, box] : laidOut.boxes) {
        if (!box.title.isEmpty()) {
            paintBox(painter, box);
        }
    }
    for (const MemoryLayout::Variable& variable : laidOut.variables) {
        paintVariable(painter, variable);
    }
    for (const MemoryLayout::Actor& actor : laidOut.actors) {
        paintActor(painter, actor);
    }
    if (story && story->events[shown].deed == HostDeed::Copy) {
        paintCopy(painter);
    }
    if (laidOut.buffersLeftOut != 0) {
        const QRectF last = laidOut.regions.back().rect;
        paintText(painter, QRectF(last.bottomLeft(), QSizeF(last.width(), px(20))),
                  tr("and %1").arg(Words::counted(laidOut.buffersLeftOut, tr("more buffer"),
                                                  tr("more buffers"))),
                  theme::textFont(11), theme::muted);
    }
}

void MemoryView::paintBox(QPainter& painter, const MemoryLayout::Box& box) const {
    const QColor own = box.isFreed ? theme::faint : colourOf(box.region);
    const QColor edge = box.isMisused ? theme::error : own;
    painter.setPen(QPen(edge, box.isUsed ? 2 : 1, box.isFreed ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(box.isFilled && !box.isFreed ? theme::tint(own, 0.22F) : theme::paper);
    painter.drawRoundedRect(box.rect, px(4), px(4));
    QFont font = theme::textFont(12, QFont::Medium);
    font.setStrikeOut(box.isFreed);
    const QRectF upper(box.rect.left() + px(3), box.rect.top() + px(2), box.rect.width() - px(6),
                       px(15));
    paintText(painter, upper, box.title, font, box.isFreed ? theme::muted : theme::ink);
    paintText(painter, upper.translated(0, px(14)), box.state,
              theme::textFont(11, box.isMisused ? QFont::DemiBold : QFont::Normal),
              box.isMisused ? theme::error : theme::muted);
}

void MemoryView::paintVariable(QPainter& painter, const MemoryLayout::Variable& variable) const {
    const QColor usual = variable.hasChanged ? theme::accent : theme::muted;
    const QColor colour = variable.isMisused ? theme::error : usual;
    const qreal weight = variable.hasChanged || variable.isMisused ? 2 : 1.1;
    const QPointF start = rightOf(variable.rect);
    if (variable.left && laidOut.boxes.contains(*variable.left)) {
        painter.strokePath(bend(start, leftOf(laidOut.boxes.at(*variable.left).rect)),
                           QPen(theme::faint, 1, Qt::DotLine));
    }
    if (variable.aim.aim == Aim::Buffer) {
        const MemoryLayout::Box& box = laidOut.boxes.at(variable.aim.buffer);
        paintArrow(painter, bend(start, leftOf(box.rect)), colour, weight,
                   box.isFreed ? Qt::DashLine : Qt::SolidLine);
    } else {
        paintText(painter, QRectF(start + QPointF(px(4), -px(8)), QSizeF(px(60), px(16))),
                  HostWords::aim(variable.aim.aim),
                  theme::textFont(11, variable.isMisused ? QFont::DemiBold : QFont::Normal), colour,
                  Qt::AlignLeft);
    }
    painter.setPen(QPen(colour, weight));
    painter.setBrush(theme::paper);
    painter.drawRoundedRect(variable.rect, px(10), px(10));
    const QRectF name(variable.rect.left() + px(3), variable.rect.top(),
                      variable.rect.width() - px(6), px(20));
    paintText(painter, name, variable.name, fontFor(variable.name, name.width(), QFont::Medium),
              theme::ink);
    paintText(painter, name.translated(0, px(13)), variable.owner, theme::textFont(9),
              theme::muted);
}

void MemoryView::paintActor(QPainter& painter, const MemoryLayout::Actor& actor) const {
    const QColor own = colourOf(actor.region);
    for (const BufferUse& use : story->events[actor.event].uses) {
        if (use.aim != Aim::Buffer || !laidOut.boxes.contains(use.buffer)) {
            continue;
        }
        const bool isWrong =
            actor.isEarlier ? laidOut.boxes.at(use.buffer).isMisused : use.misuse != Misuse::Fine;
        if (actor.isEarlier && !isWrong) {
            continue;
        }
        const QPointF buffer = rightOf(laidOut.boxes.at(use.buffer).rect);
        const QPointF here = leftOf(actor.rect);
        // An arrow goes the way that the values go.
        paintArrow(painter, use.reads ? bend(buffer, here) : bend(here, buffer),
                   isWrong ? theme::error : own, isWrong ? 2.4 : 1.5,
                   actor.isEarlier ? Qt::DashLine : Qt::SolidLine);
    }
    painter.setPen(QPen(own, 1, actor.isEarlier ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(actor.isEarlier ? theme::paper : own);
    painter.drawRoundedRect(actor.rect, px(4), px(4));
    const QRectF inner = actor.rect.adjusted(px(2), 0, -px(2), actor.isEarlier ? -px(10) : 0);
    paintText(painter, inner, actor.name, fontFor(actor.name, inner.width(), QFont::DemiBold),
              actor.isEarlier ? own : theme::paper);
    if (actor.isEarlier) {
        paintText(painter, inner.translated(0, px(11)), tr("not waited for"), theme::textFont(10),
                  own);
    }
    const QRectF around = laidOut.regions[actor.region].rect;
    paintText(painter,
              QRectF(around.left() + px(56), around.top() + px(2), around.width() - px(62), px(16)),
              actor.strays.join(", "), theme::textFont(11, QFont::DemiBold), theme::error,
              Qt::AlignRight);
}

void MemoryView::paintCopy(QPainter& painter) const {
    const HostEvent& copy = story->events[shown];
    const auto isDrawn = [this](const BufferUse& use) {
        return use.aim == Aim::Buffer && laidOut.boxes.contains(use.buffer);
    };
    if (copy.uses.size() < 2 || !isDrawn(copy.uses[0]) || !isDrawn(copy.uses[1])) {
        return;
    }
    const bool isWrong = copy.uses[0].misuse != Misuse::Fine || copy.uses[1].misuse != Misuse::Fine;
    const QColor colour = isWrong ? theme::error : theme::accent;
    const QPointF from = rightOf(laidOut.boxes.at(copy.uses[1].buffer).rect) - QPointF(0, px(3));
    const QPointF to = rightOf(laidOut.boxes.at(copy.uses[0].buffer).rect) + QPointF(0, px(3));
    const QPointF out(px(44), 0);
    QPainterPath path(from);
    path.cubicTo(from + out, to + out, to + QPointF(px(6), 0));
    path.lineTo(to);
    paintArrow(painter, path, colour, 2.4, copy.error.empty() ? Qt::SolidLine : Qt::DashLine);
    const QPointF middle = path.pointAtPercent(0.5) + QPointF(px(6), -px(15));
    const QRectF label(middle, QSizeF(width() - middle.x() - px(6), px(15)));
    paintText(painter, label, copy.error.empty() ? tr("copy") : tr("refused"),
              theme::textFont(12, QFont::DemiBold), colour, Qt::AlignLeft);
    if (copy.error.empty()) {
        paintText(painter, label.translated(0, px(14)),
                  HostWords::bytes(std::min(copy.uses[0].bytes, copy.uses[1].bytes)),
                  theme::textFont(11), colour, Qt::AlignLeft);
    }
}

}  // namespace warplens
