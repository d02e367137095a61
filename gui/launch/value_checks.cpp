#include "gui/launch/value_checks.h"

#include "gui/launch/expected_dialog.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"
#include "gui/window/commands.h"

namespace warplens {

ValueChecks::ValueChecks(Workbench& bench)
    : workbench(bench), text(named(makeParagraph({}, "feedback"), "valueChecks")),
      change(makeButton(tr("Expected values…"), "expectValues", "link")) {
    QVBoxLayout* column = makeColumn(this, {}, 0);
    column->addWidget(text);
    column->addWidget(change, 0, Qt::AlignLeft);
    hide();
    QAction* command = addCommand(this, Menu::Run, tr("Expected values…"), {}, [this] { ask(); });
    connect(change, &QPushButton::clicked, this, &ValueChecks::ask);
    connect(&workbench, &Workbench::changed, this, [this, command] {
        command->setEnabled(workbench.result().setup != nullptr);
        refresh();
    });
}

void ValueChecks::ask() {
    if (workbench.result().setup) {
        (new ExpectedDialog(workbench, this))->open();
    }
}

QString ValueChecks::sentence(const ValueCheck& check) {
    const QString array = QString::fromStdString(check.array);
    if (check.compared == 0) {
        return check.problem.empty() ? tr("%1 was not checked.").arg(array)
                                     : tr("%1 was not checked: %2.")
                                           .arg(array, QString::fromStdString(check.problem));
    }
    const QString source = QString::fromStdString(check.source);
    const QString all = Words::counted(check.compared, tr("element"), tr("elements"));
    return check.differing == 0 ? tr("✓ %1 agrees with %2 in %3.").arg(array, source, all)
                                : tr("%1 differs from %2 in %3 of %4.")
                                      .arg(array, source, Words::number(check.differing), all);
}

void ValueChecks::refresh() {
    const RunResult& result = workbench.result();
    const Status status = result.report ? result.report->status : Status::Running;
    const bool hasRun = status == Status::Finished && result.report->launchCount > 0;
    setVisible(!workbench.document().isBlank() &&
               (hasRun || (status == Status::BadUsage && result.setup)));
    QStringList sentences;
    bool agrees = true;
    for (const ValueCheck& check :
         hasRun ? result.report->valueChecks : std::vector<ValueCheck>()) {
        sentences << sentence(check);
        agrees &= check.compared != 0 && check.differing == 0;
    }
    setTone(text, agrees && !sentences.isEmpty() ? "success" : "quiet");
    if (hasRun && sentences.isEmpty()) {
        sentences << (result.setup ? tr("Values were not checked.")
                                   : tr("Values were not checked; a kernel that runs alone can "
                                        "be given expected ones."));
    }
    showText(text, sentences.join('\n'));
    change->setVisible(result.setup != nullptr);
}

}  // namespace warplens
