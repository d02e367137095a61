// The bar along the top: which document, which version of an example, which kernel and launch,
// where it runs, and Stop.
#pragma once

#include <QFrame>

class QLabel;
class QMenu;
class QPushButton;

namespace warplens {

class Workbench;

class TopBar : public QFrame {
    Q_OBJECT
public:
    explicit TopBar(Workbench& bench);

private:
    QMenu* makeExampleMenu();
    QPushButton* makeVersionButton(const QString& text, bool showsFixed);
    void refresh();

    Workbench& workbench;
    QLabel* title;
    QPushButton* mistake;
    QPushButton* fixed;
    QLabel* activity;
    QPushButton* stop;
};

}  // namespace warplens
