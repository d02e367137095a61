// Asks what a lone kernel's arrays should hold after the launch.
#pragma once

#include "engine/model/model.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QVBoxLayout;

namespace warplens {

class ValuesEditor;
class Workbench;
struct RunSettings;

class ExpectedDialog : public QDialog {
    Q_OBJECT
public:
    /// The workbench's result has a set-up.
    ExpectedDialog(Workbench& bench, QWidget* parent);

private:
    /// In the order of the list. Kept: the results of a run that was pinned earlier.
    enum class Source : uint8_t { Nothing, Formula, Numbers, Pinned, Kept };

    struct Row {
        std::string array;
        QComboBox* source;
        ValuesEditor* editor;
    };

    void addRow(QVBoxLayout* column, const Argument& array, bool isFirst);
    void apply();
    /// False, with the reason on show, where the row cannot be used.
    bool read(const Row& row, RunSettings& settings);
    bool readPinned(const std::string& array, RunSettings& settings);

    Workbench& workbench;
    std::vector<Row> rows;
    QComboBox* reference;
    QLineEdit* tolerance;
    QLabel* problem;
};

}  // namespace warplens
