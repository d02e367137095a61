#include "gui/output/output_panel.h"

#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QScrollBar>

namespace warplens {

OutputPanel::OutputPanel(Workbench& bench) : workbench(bench) {
    withRole(this, "code");
    setAccessibleName(tr("Program output"));
    setReadOnly(true);
    setLineWrapMode(NoWrap);
    setPlaceholderText(tr("The program printed nothing."));
    document()->setDocumentMargin(9);
    connect(&workbench, &Workbench::changed, this, &OutputPanel::refresh);
}

void OutputPanel::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    refresh();
}

void OutputPanel::refresh() {
    if (isVisible() && shown != workbench.result().output) {
        shown = workbench.result().output;
        const int place = verticalScrollBar()->value();
        setPlainText(QString::fromStdString(shown));
        verticalScrollBar()->setValue(place);
    }
}

}  // namespace warplens
