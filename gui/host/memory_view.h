// The diagram of one event: which pointer variable points at which buffer, on which device.
#pragma once

#include "gui/host/memory_layout.h"

#include <QWidget>
#include <memory>

namespace warplens {

class MemoryView : public QWidget {
    Q_OBJECT
public:
    MemoryView();

    void showMoment(std::shared_ptr<const HostStory> told, size_t event);
    [[nodiscard]] const MemoryLayout& memoryLayout() const { return laidOut; }
    /// The part that the event is about.
    [[nodiscard]] QRect activeArea() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    [[nodiscard]] QColor colourOf(size_t region) const;
    void paintBox(QPainter& painter, const MemoryLayout::Box& box) const;
    void paintVariable(QPainter& painter, const MemoryLayout::Variable& variable) const;
    void paintActor(QPainter& painter, const MemoryLayout::Actor& actor) const;
    void paintCopy(QPainter& painter) const;

    std::shared_ptr<const HostStory> story;
    size_t shown = 0;
    MemoryLayout laidOut;
};

}  // namespace warplens
