// The selection in words and numbers: a thread's variables, how it came by its indices and what it
// did, or all that happened to an element.
#pragma once

#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace warplens {

class AccessList;
class DerivationView;
class Workbench;

class InspectorPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit InspectorPanel(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What the rows are made from.
    struct Listed {
        std::shared_ptr<const Scene> scene;
        std::shared_ptr<const ThreadStory> story;
        std::shared_ptr<const History> history;
        std::optional<ThreadRef> thread;
        std::optional<ElementRef> element;

        bool operator==(const Listed&) const = default;
    };

    void refresh();
    [[nodiscard]] Listed wanted();
    void listStory();
    void listHistory();
    /// For a saved run or a GPU's, and until the history has come.
    void listDrawnAccesses();
    void showThread(const ThreadStory* story);
    void showTitles();
    void chooseRow();

    Workbench& workbench;
    Listed listed;
    /// For each row that is an access to the element, or a drawn one.
    std::vector<std::optional<ElementAccess>> rowAccesses;

    QBoxLayout* column;
    QLabel* title;
    QLabel* facts;
    QPushButton* otherThread;
    QLabel* variables;
    DerivationView* derivation;
    QLabel* listTitle;
    QPushButton* allThreads;
    QPushButton* origins;
    AccessList* list;
    QLabel* remark;
    QPushButton* earlier;
    QPushButton* later;
};

}  // namespace warplens
