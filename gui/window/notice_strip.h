// A line across the window that says one thing, and offers one thing to do about it.
#pragma once

#include <QFrame>
#include <functional>

class QLabel;
class QPushButton;

namespace warplens {

class NoticeStrip : public QFrame {
    Q_OBJECT
public:
    /// The label takes the name, and the button the name with "Action" after it.
    explicit NoticeStrip(const QString& name);

    /// An empty `caption` gives no button.
    void tell(const QString& text, const QString& caption = {}, std::function<void()> deed = {});

private:
    QLabel* message;
    QPushButton* button;
    std::function<void()> action;
};

}  // namespace warplens
