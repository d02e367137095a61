// What the program printed, below what it was started with.
#pragma once

#include <QPlainTextEdit>

class QPushButton;

namespace warplens {

class Workbench;

class OutputPanel : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit OutputPanel(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showStart();
    void refresh();

    Workbench& workbench;
    QPushButton* start;
    std::string shown;
};

}  // namespace warplens
