#include "gui/launch/values_editor.h"

#include "engine/model/expression.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace warplens {

ValuesEditor::ValuesEditor(const Argument& array, const QString& example)
    : formula(withRole(new QLineEdit, "code")), numbers(withRole(new QPlainTextEdit, "field")),
      hint(makeParagraph({}, "hint")), problem(named(makeParagraph({}, "caution"), "problem")) {
    const QString name = QString::fromStdString(array.name);
    formula->setObjectName("formula." + name);
    formula->setAccessibleName(tr("The formula of %1[i]").arg(name));
    formula->setPlaceholderText(example);
    numbers->setObjectName("numbers." + name);
    numbers->setAccessibleName(tr("The numbers of %1").arg(name));
    numbers->setPlaceholderText("3, 1, 4, 1, 5");
    numbers->setTabChangesFocus(true);
    numbers->setMinimumHeight(theme::px(90));
    QVBoxLayout* column = makeColumn(this, {}, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{formula, numbers, hint, problem}) {
        column->addWidget(part);
    }
    setKind(kind);
}

void ValuesEditor::setKind(Fill wanted) {
    kind = wanted;
    formula->setVisible(kind == Fill::Formula);
    numbers->setVisible(kind == Fill::Values);
    setFocusProxy(kind == Fill::Values ? static_cast<QWidget*>(numbers) : formula);
    const QString help =
        kind == Fill::Formula
            ? tr("Element i as a C expression over the arguments as they are before the launch. A "
                 "matrix also has row and col. Sums: sum(in), sum(k < n, a[row*n + k] * x[k]).")
            : tr("Type the numbers, or paste cells from a spreadsheet.");
    showText(hint, kind == Fill::Formula || kind == Fill::Values ? help : QString());
    problem->hide();
}

void ValuesEditor::setText(const std::string& text) {
    if (kind == Fill::Values) {
        numbers->setPlainText(QString::fromStdString(text));
    } else {
        formula->setText(QString::fromStdString(text));
    }
}

std::string ValuesEditor::text() const {
    return (kind == Fill::Values ? numbers->toPlainText() : formula->text().trimmed())
        .toStdString();
}

bool ValuesEditor::validate() {
    QString complaint;
    if (kind == Fill::Values && numbers->toPlainText().trimmed().isEmpty()) {
        complaint = tr("There are no numbers.");
    } else if (kind == Fill::Formula) {
        try {
            Names none;
            parseExpression(text(), none);
        } catch (const BadFormula& reason) {
            complaint = Words::capitalised(reason.what()) + '.';
        }
    }
    showText(problem, complaint);
    return complaint.isEmpty();
}

}  // namespace warplens
