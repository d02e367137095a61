// The commands that every editor's window has: editing, running, the look of the text, and help.
#pragma once

class QWidget;

namespace warplens {

class Workbench;

/// Editing goes to the field that has the focus, and else to `editor`.
void addUsualCommands(QWidget& window, Workbench& workbench, QWidget& editor);

}  // namespace warplens
