// The editor panel: it keeps the text and the document alike, and marks findings, the selected
// line and the selected thread's variables in it.
#pragma once

#include "gui/editor/code_view.h"
#include "gui/state/selection.h"

#include <QTimer>

namespace warplens {

class Workbench;

class SourceEditor : public CodeView {
    Q_OBJECT
public:
    explicit SourceEditor(Workbench& bench);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void noteModification(int kind, int size);
    void handOver();
    void refresh();
    void markFindings();
    void markFocus();
    void showStep();
    void selectFindingOn(uint32_t line);

    Workbench& workbench;
    /// A paste over a selection is a deletion and an insertion; this makes them one change.
    QTimer editEnd;
    bool replacedAll = false;
    bool followingDocument = false;
    std::shared_ptr<const Report> markedReport;
    Focus markedFocus;
    /// A file's first finding is scrolled to, but never one that comes while the user types.
    bool untouched = true;
};

}  // namespace warplens
