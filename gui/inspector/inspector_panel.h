// The selection in words and numbers: how a thread came by its indices and what it did, or who
// touched an element.
#pragma once

#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QScrollArea>

class QLabel;
class QPushButton;
class QTreeWidget;

namespace warplens {

class DerivationView;
class Workbench;

class InspectorPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit InspectorPanel(Workbench& bench);

private:
    void refresh();
    void showThread();
    void showRecordedThread(ThreadRef thread);
    void showElement();
    void showStep(size_t step);
    void chooseRow();
    void addRow(const QStringList& texts, const QColor& colour);

    Workbench& workbench;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const ThreadStory> story;
    Focus shown;
    /// While an element is shown, the access of each row.
    std::vector<Access> listedAccesses;

    QLabel* title;
    QLabel* facts;
    QPushButton* otherThread;
    DerivationView* derivation;
    QTreeWidget* list;
    QLabel* remark;
};

}  // namespace warplens
