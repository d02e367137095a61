#include "gui/window/computer_bar.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/window/preferences.h"

#include <QDialog>
#include <QLineEdit>
#include <QSettings>

namespace warplens {
namespace {

constexpr const char* hostKey = "computer/host";
constexpr const char* checkerKey = "computer/checker";

QLineEdit* addField(QVBoxLayout& column, const QString& label, const QString& name,
                    const QString& text) {
    QLineEdit* field = named(new QLineEdit(text), name);
    column.addLayout(makeRow({makeRowLabel(label, field, wideLabel), field}));
    return field;
}

}  // namespace

ComputerBar::ComputerBar(Workbench& bench)
    : workbench(bench), where(named(makeParagraph({}, "body"), "computer")) {
    withRole(this, "strip");
    QPushButton* change = makeButton(tr("Change…"), "changeComputer", "link");
    QPushButton* back = makeButton(tr("Use this computer"), "thisComputer", "link");
    QHBoxLayout* row = makeRow({where, change, back}, 16);
    row->setContentsMargins(12, 3, 12, 3);
    row->setStretch(0, 1);
    setLayout(row);
    connect(change, &QPushButton::clicked, this, &ComputerBar::askForComputer);
    connect(back, &QPushButton::clicked, this, [this] { workbench.useComputer({}); });
    connect(&workbench, &Workbench::changed, this, &ComputerBar::refresh);
}

void ComputerBar::askForComputer() {
    QDialog* dialog = named(new QDialog(window()), "computerDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Use another computer"));
    dialog->setMinimumWidth(440);
    QVBoxLayout* column = makeColumn(dialog, {16, 14, 16, 14}, 8);
    column->addWidget(
        makeParagraph(tr("Your source is sent there through your own ssh, which must "
                         "be able to log in without asking anything, as it does with a key."),
                      "hint"));
    QLineEdit* host = addField(*column, tr("Host"), "host", remembered().value(hostKey).toString());
    QLineEdit* checker = addField(*column, tr("Checker there"), "checker",
                                  remembered().value(checkerKey, "warplens-check").toString());
    host->setPlaceholderText(tr("user@host, or a name from ~/.ssh/config"));
    checker->setPlaceholderText(tr("The path of warplens-check"));
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* use = makeButton(tr("Connect"), "connect");
    column->addLayout(makeRow({nullptr, cancel, use}));
    use->setDefault(true);

    const auto entered = [host, checker] {
        return Computer{host->text().trimmed(), checker->text().trimmed()};
    };
    const auto enableUse = [use, entered] {
        use->setEnabled(entered().isRemote() && !entered().checker.isEmpty());
    };
    enableUse();
    connect(host, &QLineEdit::textChanged, use, enableUse);
    connect(checker, &QLineEdit::textChanged, use, enableUse);
    connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    connect(use, &QPushButton::clicked, dialog, &QDialog::accept);
    connect(dialog, &QDialog::accepted, this, [this, entered] {
        remembered().setValue(hostKey, entered().host);
        remembered().setValue(checkerKey, entered().checker);
        workbench.useComputer(entered());
    });
    dialog->open();
}

void ComputerBar::refresh() {
    const Computer& computer = workbench.computer();
    setVisible(computer.isRemote());
    const Card card = workbench.card().value_or(Card{});
    if (workbench.hasUsableGpu()) {
        where->setText(
            tr("Using %1, with its %2.").arg(computer.host, QString::fromStdString(card.name)));
    } else if (workbench.card()) {
        where->setText(tr("Using %1, which says: “%2”")
                           .arg(computer.host, QString::fromStdString(card.problem)));
    } else {
        where->setText(tr("Using %1.").arg(computer.host));
    }
}

}  // namespace warplens
