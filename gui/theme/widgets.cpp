#include "gui/theme/widgets.h"

#include "gui/theme/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QSpinBox>
#include <QStyle>
#include <QStyledItemDelegate>

namespace warplens {

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = withRole(new QLabel, role);
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(40);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role) {
    auto* button = named(withRole(new QPushButton(text), role), name);
    button->setFocusPolicy(Qt::TabFocus);
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QSpinBox* makeSpinBox(const QString& name, int least, int most) {
    auto* box = named(new QSpinBox, name);
    box->setRange(least, most);
    box->setKeyboardTracking(false);
    fixWidth(box, 72);
    return box;
}

QComboBox* makeChoice(const QString& name) {
    auto* box = named(new QComboBox, name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // The combo box's own delegate ignores the style sheet.
    box->setItemDelegate(new QStyledItemDelegate(box));
    return box;
}

void fixWidth(QWidget* widget, int width) {
    theme::follow(widget, [widget, width] { widget->setFixedWidth(theme::px(width)); });
}

QLabel* makeRowLabel(const QString& text, QWidget* control, int width) {
    QLabel* label = makeLabel(
        QFontMetrics(theme::textFont(12)).elidedText(text, Qt::ElideMiddle, theme::px(width)),
        "body");
    fixWidth(label, width);
    label->setToolTip(label->text() == text ? QString() : plainToolTip(text));
    control->setAccessibleName(text);
    return label;
}

QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int spacing) {
    auto* row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget != nullptr) {
            row->addWidget(widget);
        } else {
            row->addStretch(1);
        }
    }
    return row;
}

QVBoxLayout* makeColumn(QWidget* owner, const QMargins& margins, int spacing) {
    auto* column = new QVBoxLayout(owner);
    column->setContentsMargins(margins);
    column->setSpacing(spacing);
    return column;
}

QVBoxLayout* makeScrollingColumn(QScrollArea* area, const QMargins& margins, int spacing) {
    auto* sheet = withRole(new QWidget, "sheet");
    QVBoxLayout* column = makeColumn(sheet, margins, spacing);
    area->setWidget(sheet);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return column;
}

void clearLayout(QLayout* layout) {
    while (layout->count() > 0) {
        const std::unique_ptr<QLayoutItem> item(layout->takeAt(0));
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        } else if (QLayout* inner = item->layout()) {
            clearLayout(inner);
        }
    }
}

void setTone(QWidget* widget, const char* tone) {
    if (widget->property("tone").toString() != tone) {
        widget->setProperty("tone", tone);
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setHidden(text.isEmpty());
}

void showValue(QSpinBox* box, int value) {
    if (box->value() != value) {
        const QSignalBlocker quiet(box);
        box->setValue(value);
    }
}

void listItems(QComboBox* box, const QStringList& items) {
    if (box->property("items") == items) {
        return;
    }
    box->setProperty("items", items);
    while (box->count() > items.size()) {
        box->removeItem(box->count() - 1);
    }
    for (int row = 0; row < box->count(); ++row) {
        box->setItemText(row, items[row]);
    }
    box->addItems(items.mid(box->count()));
    box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
}

int clampToInt(uint64_t number) {
    return static_cast<int>(std::min<uint64_t>(number, std::numeric_limits<int>::max()));
}

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QColor severityColour(Severity severity) {
    if (severity == Severity::Note) {
        return theme::accent;
    }
    return severity == Severity::Error ? theme::error : theme::warning;
}

QPixmap severityBadge(Severity severity, int size, qreal pixelRatio) {
    QPixmap pixmap(QSize(size, size) * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(severityColour(severity));
    painter.drawEllipse(0, 0, size, size);
    painter.setPen(theme::paper);
    QFont font = theme::textFont(size, QFont::Bold);
    font.setPixelSize(size * 3 / 4);
    painter.setFont(font);
    painter.drawText(QRectF(0, 0, size, size), Qt::AlignCenter,
                     severity == Severity::Note ? "i" : "!");
    return pixmap;
}

}  // namespace warplens
