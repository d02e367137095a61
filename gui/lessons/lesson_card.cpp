#include "gui/lessons/lesson_card.h"

#include "gui/lessons/thumbnails.h"
#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {
namespace {

constexpr int leastWidth = 260;
constexpr int pictureHeight = 132;
constexpr int textHeight = 108;

}  // namespace

LessonCard::LessonCard(const Course& lessons, Thumbnails& pictures, QObject* parent)
    : QStyledItemDelegate(parent), course(lessons), thumbnails(pictures) {}

void LessonCard::fitTo(int width) {
    cardWidth = width / std::max(1, width / theme::px(leastWidth));
}

void LessonCard::paint(QPainter* painter, const QStyleOptionViewItem& option,
                       const QModelIndex& index) const {
    const std::shared_ptr<const Lesson>& lesson = course.at(index.row());
    const bool chosen = option.state.testFlag(QStyle::State_Selected);
    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const QRect card = option.rect.adjusted(5, 5, -5, -5);
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter->setPen(QPen(chosen || hovered ? theme::accent : theme::rule, chosen ? 2 : 1));
    painter->setBrush(theme::paper);
    painter->drawRoundedRect(QRectF(card).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);

    QRect room = card.adjusted(theme::px(10), theme::px(6), -theme::px(10), -theme::px(4));
    if (const QPixmap picture = thumbnails.of(lesson); !picture.isNull()) {
        const qreal ratio = painter->device()->devicePixelRatio();
        QPixmap small = picture.scaled(QSize(room.width(), theme::px(pictureHeight)) * ratio,
                                       Qt::KeepAspectRatio, Qt::SmoothTransformation);
        small.setDevicePixelRatio(ratio);
        painter->drawPixmap(room.center().x() - qRound(small.width() / ratio / 2), room.top(),
                            small);
    }
    room.setTop(room.top() + theme::px(pictureHeight + 4));
    const auto write = [&](const QString& text, const QFont& font, const QColor& ink, int lines) {
        painter->setFont(font);
        painter->setPen(ink);
        const QFontMetrics metrics = painter->fontMetrics();
        const int height = lines * metrics.lineSpacing();
        const int length = lines > 1 ? room.width() * lines * 9 / 10 : room.width();
        painter->drawText(QRect(room.topLeft(), QSize(room.width(), height)), Qt::TextWordWrap,
                          metrics.elidedText(text.simplified(), Qt::ElideRight, length));
        room.setTop(room.top() + height + 1);
    };
    const QString number = QString::number(index.row() + 1);
    write(lesson->topic.isEmpty() ? number : number + " · " + lesson->topic,
          theme::textFont(11, QFont::DemiBold), theme::accent, 1);
    write(lesson->title, theme::textFont(13, QFont::DemiBold), theme::ink, 1);
    write(lesson->summary, theme::textFont(12), theme::muted, 3);
    painter->restore();
}

QSize LessonCard::sizeHint(const QStyleOptionViewItem& /*option*/,
                           const QModelIndex& /*index*/) const {
    return {cardWidth, theme::px(pictureHeight + textHeight)};
}

}  // namespace warplens
