// The pinned run beside the shown one, with what differs marked: set-up, findings, values, source
// and output.
#pragma once

#include "gui/state/pinned_run.h"

#include <QScrollArea>
#include <array>

class QLabel;
class QMenu;
class QPushButton;

namespace warplens {

class ArrayShelf;
class ComparedMap;
class DiffView;
class Workbench;
struct Alternative;

class ComparePanel : public QScrollArea {
    Q_OBJECT
public:
    ComparePanel(Workbench& bench, ArrayShelf& shelf);

    [[nodiscard]] static bool isOffered(const Workbench& bench);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    struct Side {
        QLabel* title;
        QLabel* setup;
        QLabel* outcome;
        ComparedMap* map;
    };
    struct TextPart {
        QLabel* heading;
        DiffView* diff;
    };

    QWidget* makeSides(ArrayShelf& shelf);
    void listAlternatives(QMenu& menu);
    /// Runs it on the side, and pins it.
    void pinRunOf(const Alternative& other);
    void refresh();
    void fitMaps();
    void followLaunch();
    void compare(const PinnedRun& left, const PinnedRun& right);
    void compareValues(const PinnedRun& left, const PinnedRun& right);

    Workbench& workbench;
    QPushButton* pin;
    QPushButton* others;
    QPushButton* unpin;
    QLabel* status;
    QLabel* invitation;
    std::array<Side, 2> sides{};
    QLabel* values;
    QLabel* key;
    TextPart source;
    TextPart output;
    QWidget* body;
    bool isAwaiting = false;
    /// What is on show.
    std::tuple<std::shared_ptr<const PinnedRun>, std::shared_ptr<const Report>,
               std::shared_ptr<const Scene>>
        compared;
    /// The pinned run with the picture of the launch that is shown now.
    std::shared_ptr<const PinnedRun> origin;
    std::shared_ptr<const PinnedRun> followed;
    uint32_t followedLaunch = 0;
};

}  // namespace warplens
