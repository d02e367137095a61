// Indents what is typed by as much as the text around it does.
#pragma once

class QsciScintilla;

namespace warplens {

/// For an editor whose new lines keep the indentation of the one above: moves the cursor's line
/// where the character just typed follows an opening brace, or is a closing one.
void indentByBraces(QsciScintilla& editor, int typed);

}  // namespace warplens
