#include "gui/editor/find_bar.h"

#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <Qsci/qsciscintilla.h>

namespace warplens {

FindBar::FindBar(QsciScintilla& searched) : editor(searched), words(named(new QLineEdit, "find")) {
    withRole(this, "strip");
    words->setAccessibleName(tr("Find"));
    words->setPlaceholderText(tr("Find"));
    setLayout(makeRow(
        {words, makeLabel(tr("Enter: next   Shift+Enter: previous   Esc: close"), "hint")}));
    layout()->setContentsMargins(10, 4, 10, 4);
    hide();
    connect(words, &QLineEdit::textEdited, this, [this] { search(true, false); });
    addCommand(this, Menu::Edit, tr("&Find…"), QKeySequence::Find, [this] {
        show();
        words->setFocus();
        words->selectAll();
    });
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        const bool forward = !event->modifiers().testFlag(Qt::ShiftModifier);
        search(forward, forward);
    } else if (event->key() == Qt::Key_Escape) {
        editor.setFocus();
        hide();
    } else {
        QFrame::keyPressEvent(event);
    }
}

void FindBar::search(bool forward, bool skip) {
    const long from = editor.SendScintilla(skip ? QsciScintilla::SCI_GETSELECTIONEND
                                                : QsciScintilla::SCI_GETSELECTIONSTART);
    int line = 0;
    int column = 0;
    editor.lineIndexFromPosition(static_cast<int>(from), &line, &column);
    const bool found =
        editor.findFirst(words->text(), false, false, false, true, forward, line, column);
    setTone(words, found || words->text().isEmpty() ? "" : "warning");
}

}  // namespace warplens
