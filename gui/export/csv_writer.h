// One array as a CSV file. A matrix of numbers is written as it looks, with no heading. Any other
// array has a heading and a line for each element: its index, and its value or its fields.
#pragma once

#include "gui/arrays/sheet.h"
#include "gui/state/scene.h"

#include <QSaveFile>
#include <functional>

namespace warplens {

class ArrayShelf;
class Workbench;

/// It deletes itself when it is done.
class CsvWriter : public QObject {
    Q_OBJECT
public:
    /// Gets the reason of a failure, which leaves an earlier file as it was.
    using Done = std::function<void(std::optional<QString>)>;

    /// `place` is in the workbench's scene. What the picture lacks is fetched from the engine.
    CsvWriter(const Workbench& bench, ArrayShelf& arrays, uint32_t place, const QString& path,
              Done whenDone);

private:
    void start();
    void fetchRest();
    void add(const ElementState& state);
    void finish(const std::optional<QString>& problem = {});

    const Workbench& workbench;
    ArrayShelf& shelf;
    std::shared_ptr<const Scene> whole;
    std::shared_ptr<const Scene> scene;
    const ArrayPicture& array;
    /// 0 where each element has a line.
    uint64_t rowLength;
    QSaveFile file;
    Done done;
    uint64_t written = 0;
    std::string pending;
};

}  // namespace warplens
