// A message box whose text is shown as it is, since it may quote a file.
#pragma once

#include <QMessageBox>

namespace warplens {

inline QMessageBox* makeMessage(QWidget* window, const QString& text,
                                QMessageBox::StandardButtons buttons = QMessageBox::Ok) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "warplens", {}, buttons, window);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

}  // namespace warplens
