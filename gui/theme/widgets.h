// Small building blocks in the window's style. All of them show their text as it is, never as
// markup, since much of it comes from the user's source.
#pragma once

#include "engine/model/model.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

class QComboBox;
class QSpinBox;

namespace warplens {

/// `role` names a variant in window.qss.
template <typename Widget> Widget* withRole(Widget* widget, const char* role) {
    widget->setProperty("role", role);
    return widget;
}

/// The name is what tests and style sheets find the widget by.
template <typename Widget> Widget* named(Widget* widget, const QString& name) {
    widget->setObjectName(name);
    return widget;
}

QLabel* makeLabel(const QString& text, const char* role = "");
/// A label that wraps, and never widens its panel.
QLabel* makeParagraph(const QString& text, const char* role = "");
QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// Tells of a typed number only once it is complete.
QSpinBox* makeSpinBox(const QString& name, int least, int most);
/// A combo box that never widens its panel.
QComboBox* makeChoice(const QString& name);

/// A fixed width that zooms with the text.
void fixWidth(QWidget* widget, int width);

inline constexpr int narrowLabel = 48;
inline constexpr int wideLabel = 84;
/// The name in front of a control, cut to a fixed width so that rows line up.
QLabel* makeRowLabel(const QString& text, QWidget* control, int width = narrowLabel);
/// A null entry is a stretch.
QHBoxLayout* makeRow(std::initializer_list<QWidget*> widgets, int spacing = 8);
QVBoxLayout* makeColumn(QWidget* owner, const QMargins& margins, int spacing);
/// Fills `area` with a column that scrolls vertically.
QVBoxLayout* makeScrollingColumn(QScrollArea* area, const QMargins& margins, int spacing);
/// Safe to call from a signal of one of the layout's own widgets.
void clearLayout(QLayout* layout);

/// Changes the property "tone", by which window.qss colours a widget.
void setTone(QWidget* widget, const char* tone);
/// Hides the label where the text is empty.
void showText(QLabel* label, const QString& text);
/// Sends no signal, and leaves a half-typed number alone where the value is the same.
void showValue(QSpinBox* box, int value);
/// Changes the rows in place, so that an open list stays open and keeps its position.
void listItems(QComboBox* box, const QStringList& items);
int clampToInt(uint64_t number);

QString plainToolTip(const QString& text);
/// For buttons and menus, which would take an ampersand for a shortcut.
QString plainCaption(QString text);

QColor severityColour(Severity severity);
/// A disc with one character on it.
QPixmap severityBadge(Severity severity, int size, qreal pixelRatio);

}  // namespace warplens
