// The verdict of a run and its findings as cards, with the notes folded away.
#pragma once

#include "engine/model/model.h"

#include <QScrollArea>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace warplens {

class FindingCard;
class FixFinder;
class Workbench;

class FindingsPanel : public QScrollArea {
    Q_OBJECT
public:
    explicit FindingsPanel(Workbench& bench);

private:
    void refresh();
    void listFindings();
    void showVerdict();
    void showSummary();
    void showNotes();
    void revealSelected();

    Workbench& workbench;
    FixFinder* fixes;
    std::shared_ptr<const Report> listed;
    std::vector<FindingCard*> cards;
    QLabel* verdict;
    QLabel* reason;
    QVBoxLayout* mistakes;
    QPushButton* unfold;
    QWidget* notes;
    QLabel* summary;
    bool notesOpen = false;
    uint64_t lastClick = 0;
};

}  // namespace warplens
