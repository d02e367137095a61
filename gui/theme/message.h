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

/// Waits for one of `buttons`, or Cancel.
inline int ask(QWidget* window, const QString& question, QMessageBox::StandardButtons buttons) {
    const std::unique_ptr<QMessageBox> box(
        makeMessage(window, question, buttons | QMessageBox::Cancel));
    return box->exec();
}

/// Returns at once.
inline void complain(QWidget* window, const QString& text, const QString& reason) {
    QMessageBox* box = makeMessage(window, text + "\n\n" + reason);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace warplens
