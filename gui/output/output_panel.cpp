#include "gui/output/output_panel.h"

#include "gui/output/program_dialog.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QScrollBar>

namespace warplens {

OutputPanel::OutputPanel(Workbench& bench)
    : workbench(bench), start(makeButton({}, "programSettings", "link")) {
    withRole(this, "code");
    setAccessibleName(tr("Program output"));
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    setPlaceholderText(tr("The program printed nothing."));
    document()->setDocumentMargin(9);
    start->setParent(this);
    const auto ask = [this] { (new ProgramDialog(workbench, window()))->open(); };
    connect(start, &QPushButton::clicked, this, ask);
    addCommand(this, Menu::Run, tr("&Arguments, input and include folders…"), {}, ask);
    connect(&workbench, &Workbench::changed, this, &OutputPanel::refresh);
}

void OutputPanel::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    refresh();
}

void OutputPanel::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    refresh();
}

void OutputPanel::showStart() {
    constexpr int margin = 9;
    const ProgramSettings& program = workbench.document().settings.program;
    QStringList facts;
    if (!program.arguments.empty()) {
        facts << tr("Arguments: %1").arg(ProgramDialog::argumentLine(program.arguments));
    }
    if (!program.input.empty()) {
        facts << tr("With input");
    }
    const QString text = facts.isEmpty() ? tr("Arguments and input…") : facts.join(" · ");
    start->setText(
        plainCaption(start->fontMetrics().elidedText(text, Qt::ElideRight, width() - 3 * margin)));
    start->setGeometry(QRect({margin, 0}, start->sizeHint()));
    if (viewportMargins().top() != start->height()) {
        setViewportMargins(0, start->height(), 0, 0);
    }
}

void OutputPanel::refresh() {
    showStart();
    if (isVisible() && shown != workbench.result().output) {
        shown = workbench.result().output;
        const int place = verticalScrollBar()->value();
        setPlainText(QString::fromStdString(shown));
        verticalScrollBar()->setValue(place);
    }
}

}  // namespace warplens
