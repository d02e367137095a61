// The bar along the top: which document, which version of a lesson, which kernel and launch,
// where it runs, and Stop.
#pragma once

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace warplens {

class Workbench;

class TopBar : public QFrame {
    Q_OBJECT
public:
    explicit TopBar(Workbench& bench);

    /// An audience is not shown what runs where.
    void setPresenting(bool wanted);

signals:
    void galleryWanted();
    void revealWanted();
    void presentWanted();

protected:
    bool event(QEvent* event) override;

private:
    void refresh();
    /// The launch chooser takes a row of its own where it would cut the title short.
    void wrap();

    Workbench& workbench;
    QLabel* title;
    QPushButton* stop;
    QWidget* launch;
    QWidget* setup;
    QPushButton* reveal;
    QPushButton* present;
    QBoxLayout* row;
    bool presenting = false;
};

}  // namespace warplens
