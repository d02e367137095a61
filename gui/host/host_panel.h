// What the host does: its timeline, beside the memory at the chosen event. It comes to the front
// for a mistake that lies in host code.
#pragma once

#include "engine/model/model.h"

#include <QWidget>
#include <memory>

class QLabel;
class QPushButton;
class QScrollArea;

namespace warplens {

class MemoryView;
class TimelineView;
class Workbench;

class HostPanel : public QWidget {
    Q_OBJECT
public:
    explicit HostPanel(Workbench& bench);

    [[nodiscard]] static bool isOffered(const Workbench& bench);
    [[nodiscard]] size_t currentEvent() const { return current; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void takeStory();
    void followFinding();
    void choose(size_t event);
    void showMoment(size_t event);

    Workbench& workbench;
    TimelineView* timeline;
    MemoryView* memory;
    QScrollArea* memoryArea;
    QLabel* caption;
    QPushButton* threads;
    std::shared_ptr<const HostStory> story;
    std::shared_ptr<const Report> report;
    size_t current = 0;
    /// The finding that was last followed: its kind, its line and the click that chose it.
    std::tuple<std::string, uint32_t, uint64_t> followed;
    uint32_t followedLaunch = 0;
    /// A finding that is chosen on the timeline leads to no other view.
    bool isChoosing = false;
};

}  // namespace warplens
