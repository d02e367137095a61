// Paints one lesson in the gallery: its picture, topic, title and summary.
#pragma once

#include "gui/lessons/lesson.h"

#include <QStyledItemDelegate>

namespace warplens {

class Thumbnails;

class LessonCard : public QStyledItemDelegate {
public:
    /// A row is a place in `lessons`.
    LessonCard(const Course& lessons, Thumbnails& pictures, QObject* parent);

    /// As many cards as fit side by side share this width.
    void fitTo(int width);
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override;

private:
    const Course& course;
    Thumbnails& thumbnails;
    int cardWidth = 0;
};

}  // namespace warplens
