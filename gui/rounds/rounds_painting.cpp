// How RoundsView draws itself.
#include "gui/rounds/rounds_view.h"

#include "gui/map/cells.h"
#include "gui/theme/theme.h"
#include "gui/theme/words.h"

#include <QPainter>

namespace warplens {
namespace {

void paintArrow(QPainter& painter, const QLineF& line, const QPen& pen, qreal head) {
    painter.setPen(pen);
    painter.drawLine(line);
    if (head > 0 && line.length() > head) {
        const QPointF back = (line.p1() - line.p2()) / line.length() * head;
        const QPointF side(back.y() * 0.45, -back.x() * 0.45);
        painter.setPen(Qt::NoPen);
        painter.setBrush(pen.color());
        painter.drawPolygon(
            QPolygonF({line.p2(), line.p2() + back + side, line.p2() + back - side}));
    }
}

QColor colourOf(CellTrouble trouble) {
    return trouble == CellTrouble::Unset ? theme::warning : theme::error;
}

/// As the map marks it, where the cell has room for that.
void paintTrouble(QPainter& painter, const QRectF& rect, CellTrouble trouble) {
    if (rect.width() < 12) {
        const bool isStripe = trouble == CellTrouble::Race;
        painter.fillRect(rect.adjusted(0, isStripe ? rect.height() * 0.6 : 0, 0, 0),
                         colourOf(trouble));
        return;
    }
    const Look look = trouble == CellTrouble::Unset ? Look::ReadUnset : Look::Race;
    paintCell(painter, rect.toRect(), {trouble == CellTrouble::Outside ? Look::Outside : look}, {},
              false);
}

}  // namespace

void RoundsView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme::paper);
    if (!shown) {
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintGaps(painter, false);
    for (uint32_t row = 0; row < shown->rows.size(); ++row) {
        for (uint32_t cell = 0; cell < shown->rows[row].cells.size(); ++cell) {
            if (rectOf({row, cell}).intersects(viewport()->rect())) {
                paintCell(painter, {row, cell});
            }
        }
    }
    paintArrows(painter);
    paintNames(painter);
    paintGaps(painter, true);
}

void RoundsView::paintGaps(QPainter& painter, bool words) const {
    painter.setFont(theme::textFont(10, QFont::DemiBold));
    for (uint32_t row = 1; row < shown->rows.size(); ++row) {
        const RoundRow& above = shown->rows[row - 1];
        const bool lacksBarrier =
            above.barrierLine == 0 && above.round != 0 && isUnordered(shown->rows[row]);
        if (above.barrierLine == 0 && !lacksBarrier) {
            continue;
        }
        const QColor colour = lacksBarrier ? theme::error : theme::success;
        const qreal y = rectOf({row, 0}).top() - (rowPitch - cellHeight) / 2;
        if (!words) {
            painter.setPen(QPen(theme::tint(colour, 0.45F), lacksBarrier ? 1 : 2,
                                lacksBarrier ? Qt::DashLine : Qt::SolidLine));
            painter.drawLine(QPointF(gutter, y), QPointF(viewport()->width() - theme::px(8), y));
            continue;
        }
        const QString text =
            lacksBarrier ? tr("no barrier") : tr("barrier, line %1").arg(above.barrierLine);
        const QRectF room(0, y - 10, viewport()->width() - theme::px(8), 20);
        const QRectF used = painter.boundingRect(room, Qt::AlignRight | Qt::AlignVCenter, text);
        painter.fillRect(used.adjusted(-4, 1, 2, -1), theme::translucent(theme::paper, 0.85F));
        painter.setPen(colour);
        painter.drawText(used, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void RoundsView::paintCell(QPainter& painter, Cell place) const {
    const RoundCell& cell = at(place);
    const QRectF rect = rectOf(place);
    const bool isInput = shown->rows[place.first].round == 0;
    const bool isFresh = cell.written && !isFuture(cell);
    const CellTrouble trouble = cell.written && !isFresh ? CellTrouble::None : troubleOf(place);
    const bool isWrong = trouble == CellTrouble::Early;
    const bool isRoomy = rect.width() >= 8;
    const QColor colour = isWrong ? theme::error : theme::blockColour(shown->block);
    QColor fill = isInput ? theme::rule : theme::desk;
    if (isFresh) {
        fill = theme::tint(colour, isRoomy ? 0.26F : 0.7F);
    }
    painter.setPen(lit.contains(place) && isRoomy ? QPen(theme::ink, 1.2) : QPen(Qt::NoPen));
    painter.setBrush(fill);
    painter.drawRoundedRect(rect, isRoomy ? 3 : 0, isRoomy ? 3 : 0);
    if (trouble > CellTrouble::Early) {
        paintTrouble(painter, rect, trouble);
    }
    if (cellHeight < theme::px(16)) {
        return;
    }
    painter.setFont(theme::codeFont(11, isFresh ? QFont::DemiBold : QFont::Normal));
    const int room = static_cast<int>(rect.width()) / painter.fontMetrics().horizontalAdvance('0');
    const QColor ink = isWrong ? theme::error : theme::ink;
    painter.setPen(isFresh || isInput ? ink : theme::faint);
    if (!isFuture(cell)) {
        painter.drawText(rect, Qt::AlignCenter, Words::shortText(cell.value, room));
    }
    // An index stands wherever it is not that of the cell above.
    const auto* above = place.first != 0 ? &shown->rows[place.first - 1].cells : nullptr;
    const bool isNew = above == nullptr || place.second >= above->size() ||
                       (*above)[place.second].index != cell.index;
    if (const QString index = QString::number(cell.index); isNew && index.size() <= room + 1) {
        painter.setFont(theme::codeFont(9));
        painter.setPen(theme::muted);
        painter.drawText(rect.translated(0, -rect.height()),
                         (place.first == 0 ? Qt::AlignHCenter : Qt::AlignLeft) | Qt::AlignBottom,
                         index);
    }
}

QLineF RoundsView::lineOf(const Arrow& arrow, Cell target) const {
    const QRectF from = rectOf({arrow.row(), arrow.cell()});
    const QRectF to = rectOf(target);
    // A value of the same round comes from the side.
    const qreal startY = arrow.row() < target.first ? from.bottom() : from.top() - theme::px(7);
    return {from.center().x(), startY, to.center().x(), to.top()};
}

void RoundsView::weighArrows() {
    opacities.clear();
    for (uint32_t row = 0; shown && row < shown->rows.size(); ++row) {
        qreal length = 1;
        QRectF crossed;
        for (uint32_t column = 0; column < shown->rows[row].cells.size(); ++column) {
            for (const Arrow& arrow : at({row, column}).arrows) {
                const QLineF line = lineOf(arrow, {row, column});
                length += line.length();
                crossed |= QRectF(line.p1(), line.p2()).normalized().adjusted(-4, 0, 4, 0);
            }
        }
        const qreal spacing = crossed.width() * crossed.height() / length;
        opacities.push_back(static_cast<float>(std::clamp(spacing / 5, 0.1, 0.9)));
    }
}

void RoundsView::paintArrows(QPainter& painter) const {
    const QRectF visible = viewport()->rect();
    const qreal head = pitch >= 12 ? theme::px(5) : 0;
    const bool thins = isTangled() && !lit.empty();
    for (uint32_t row = 0; row < shown->rows.size(); ++row) {
        for (uint32_t column = 0; column < shown->rows[row].cells.size(); ++column) {
            const RoundCell& cell = at({row, column});
            const bool isLit = lit.contains({row, column});
            if (thins && !isLit) {
                continue;
            }
            const float full = isLit ? std::max(opacities[row], 0.6F) : opacities[row];
            const bool isFaded = isFuture(cell) || (!lit.empty() && !isLit);
            for (const Arrow& arrow : cell.arrows) {
                const Cell source{arrow.row(), arrow.cell()};
                if (!rectOf(source).united(rectOf({row, column})).intersects(visible)) {
                    continue;
                }
                const CellTrouble trouble = troubleOf(source);
                const bool isAmiss = trouble > CellTrouble::Early && trouble != CellTrouble::Race;
                const QColor colour =
                    isAmiss || arrow.unordered() ? colourOf(trouble) : theme::muted;
                const bool isBold = isLit || arrow.early() || trouble == CellTrouble::Outside;
                paintArrow(painter, lineOf(arrow, {row, column}),
                           QPen(theme::translucent(colour, isFaded ? full / 6 : full),
                                (head > 0 ? 1.1 : 0.8) * (isBold ? 1.6 : 1)),
                           head);
            }
        }
    }
}

void RoundsView::paintNames(QPainter& painter) const {
    painter.fillRect(QRectF(0, 0, gutter - 2, viewport()->height()), theme::paper);
    const auto write = [&](const QRectF& rect, const std::string& text) {
        painter.drawText(rect, Qt::AlignLeft | Qt::AlignVCenter | Qt::TextDontClip,
                         painter.fontMetrics().elidedText(QString::fromStdString(text),
                                                          Qt::ElideRight,
                                                          qRound(rect.width()) + 2));
    };
    for (uint32_t place = 0; place < shown->rows.size(); ++place) {
        const RoundRow& row = shown->rows[place];
        QRectF rect(theme::px(12), rectOf({place, 0}).top(), gutter - theme::px(20), cellHeight);
        const std::string note = noteOf(row).toStdString();
        const bool isNamed =
            place == 0 || shown->rows[place - 1].array != row.array || note.empty();
        const qreal half = isNamed && !note.empty() ? theme::px(6) : 0;
        painter.setFont(theme::codeFont(12, QFont::Bold));
        painter.setPen(theme::ink);
        write(rect.translated(0, -half), isNamed ? row.name : "");
        painter.setFont(theme::codeFont(10));
        painter.setPen(theme::accent);
        write(rect.translated(0, half), note);
    }
}

}  // namespace warplens
