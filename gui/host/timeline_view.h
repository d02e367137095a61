// The host's events from top to bottom, with a lane for each host thread and each stream. A
// stream's bar lasts from a piece of work until the host has waited for it.
#pragma once

#include "engine/model/model.h"

#include <QAbstractScrollArea>
#include <map>
#include <memory>

namespace warplens {

class TimelineView : public QAbstractScrollArea {
    Q_OBJECT
public:
    TimelineView();

    /// `marks` has the worst finding of each event that has one.
    void showStory(std::shared_ptr<const HostStory> told, std::map<size_t, Severity> marks);
    void setCurrent(size_t event);
    /// Scrolls an event into view, and tells where it then is in the viewport.
    QRect reveal(size_t event);
    /// "Host main", "GPU 0 default".
    [[nodiscard]] QStringList laneNames() const;

signals:
    void chosen(size_t event);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Lane {
        QString group;
        QString name;
        /// The thread's or the GPU's.
        uint32_t number = 0;
        /// Of a stream's lane.
        std::optional<uint32_t> device;
    };

    void findLanes();
    void fitScrollBar();
    [[nodiscard]] int laneWidth() const;
    [[nodiscard]] qreal middleOf(size_t lane) const;
    [[nodiscard]] QRect rowOf(size_t event) const;
    [[nodiscard]] std::optional<size_t> eventAt(QPoint point) const;
    void paintHeading(QPainter& painter) const;
    void paintWork(QPainter& painter, size_t event) const;
    void paintRow(QPainter& painter, size_t event) const;

    std::shared_ptr<const HostStory> story;
    std::map<size_t, Severity> findings;
    std::vector<Lane> lanes;
    std::map<uint32_t, size_t> threadLanes;
    std::map<int32_t, size_t> streamLanes;
    /// Each event's; events that are left out take a row between.
    std::vector<int> rows;
    size_t current = 0;
};

}  // namespace warplens
