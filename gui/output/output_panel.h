// What the program printed.
#pragma once

#include <QPlainTextEdit>

namespace warplens {

class Workbench;

class OutputPanel : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit OutputPanel(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workbench& workbench;
    std::string shown;
};

}  // namespace warplens
