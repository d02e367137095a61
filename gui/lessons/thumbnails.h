// Small pictures of lessons. Each is the map of a real run, made by a workbench that nobody sees.
#pragma once

#include "gui/arrays/array_shelf.h"
#include "gui/map/map_view.h"
#include "gui/state/workbench.h"

#include <QPixmap>

namespace warplens {

class Thumbnails : public QObject {
    Q_OBJECT
public:
    Thumbnails(const QString& enginePath, QObject* parent);

    /// Null until it is made, which this sets going.
    [[nodiscard]] QPixmap of(const std::shared_ptr<const Lesson>& lesson);
    void dropWishes() { wishes.clear(); }
    [[nodiscard]] bool isIdle() const { return !drawn && wishes.empty(); }

signals:
    void made();

private:
    void advance();

    Workbench workbench;
    ArrayShelf shelf;
    MapView map;
    /// Ends a run that goes on and on.
    QTimer patience;
    std::map<std::shared_ptr<const Lesson>, QPixmap> pictures;
    std::deque<std::shared_ptr<const Lesson>> wishes;
    std::shared_ptr<const Lesson> drawn;
};

}  // namespace warplens
