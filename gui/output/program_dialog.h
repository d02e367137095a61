// Asks for what a program is built and started with: arguments, stdin, include folders and GPUs.
#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace warplens {

class Workbench;

class ProgramDialog : public QDialog {
    Q_OBJECT
public:
    /// It deletes itself once it is closed.
    ProgramDialog(Workbench& bench, QWidget* parent);

    /// As the dialog takes them: with quotes around one that has a space.
    static QString argumentLine(const std::vector<std::string>& all);

private:
    void chooseFolder();
    void apply();

    Workbench& workbench;
    QLineEdit* arguments;
    QPlainTextEdit* input;
    QPlainTextEdit* folders;
    QSpinBox* gpus;
    QLabel* problem;
};

}  // namespace warplens
