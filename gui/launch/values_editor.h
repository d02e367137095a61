// Where an array's values are typed: as the formula of one element, or as numbers.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace warplens {

class ValuesEditor : public QWidget {
    Q_OBJECT
public:
    /// Its fields are named "formula." and "numbers." and the array's name.
    ValuesEditor(const Argument& array, const QString& example);

    /// Shows the field for Fill::Formula or Fill::Values, and none for any other.
    void setKind(Fill wanted);
    /// These two are of the field on show.
    void setText(const std::string& text);
    [[nodiscard]] std::string text() const;
    /// Says beneath the field what keeps its text from being used, if anything does.
    bool validate();

private:
    Fill kind = Fill::Automatic;
    QLineEdit* formula;
    QPlainTextEdit* numbers;
    QLabel* hint;
    QLabel* problem;
};

}  // namespace warplens
