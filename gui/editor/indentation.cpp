#include "gui/editor/indentation.h"

#include <Qsci/qsciscintilla.h>

namespace warplens {
namespace {

bool opensBlock(const QsciScintilla& editor, int line) {
    return editor.text(line).section("//", 0, 0).trimmed().endsWith('{');
}

/// How far the text indents a block, going by its first one.
int indentStep(const QsciScintilla& editor) {
    for (int line = 1; line < editor.lines(); ++line) {
        const int step = editor.indentation(line) - editor.indentation(line - 1);
        if (step > 0 && opensBlock(editor, line - 1)) {
            return step;
        }
    }
    return editor.tabWidth();
}

}  // namespace

void indentByBraces(QsciScintilla& editor, int typed) {
    int line = 0;
    int column = 0;
    editor.getCursorPosition(&line, &column);
    const QString own = editor.text(line).trimmed();
    if (typed == '\n' && line > 0 && opensBlock(editor, line - 1) && !own.startsWith('}')) {
        editor.setIndentation(line, editor.indentation(line - 1) + indentStep(editor));
        editor.SendScintilla(QsciScintilla::SCI_GOTOPOS,
                             editor.SendScintilla(QsciScintilla::SCI_GETLINEINDENTPOSITION, line));
    } else if (typed == '}' && own == "}") {
        // Braces are matched by their style.
        editor.recolor();
        const long opening = editor.SendScintilla(
            QsciScintilla::SCI_BRACEMATCH, editor.positionFromLineIndex(line, column - 1), 0L);
        if (opening >= 0) {
            const long above = editor.SendScintilla(QsciScintilla::SCI_LINEFROMPOSITION, opening);
            editor.setIndentation(line, editor.indentation(static_cast<int>(above)));
        }
    }
}

}  // namespace warplens
