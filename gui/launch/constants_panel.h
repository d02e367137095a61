// The names whose values are fixed when the source is compiled, as controls: those that a paste
// left behind, a template's parameters, and the source's size constants.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace warplens {

class Workbench;

class ConstantsPanel : public QWidget {
    Q_OBJECT
public:
    explicit ConstantsPanel(Workbench& bench);

private:
    void refresh();
    /// With the user's latest values, also of names that have kept the source from compiling.
    [[nodiscard]] std::vector<NamedConstant> listed() const;
    QWidget* addRow(const NamedConstant& constant);
    static void showConstant(QWidget* control, const NamedConstant& constant);
    void set(const std::string& name, const std::string& value);

    Workbench& workbench;
    QLabel* question;
    QVBoxLayout* rows;
    QCheckBox* small;
    QPushButton* reset;
    /// Rows are rebuilt only when this changes.
    std::string signature;
    std::vector<QWidget*> controls;
};

}  // namespace warplens
