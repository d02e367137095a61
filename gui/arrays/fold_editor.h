// Two numbers by which the user corrects an array's shape: its row length, and its rows in a slice.
#pragma once

#include <QWidget>

class QSpinBox;

namespace warplens {

class ArrayShelf;
class Workbench;

class FoldEditor : public QWidget {
    Q_OBJECT
public:
    FoldEditor(const Workbench& bench, ArrayShelf& arrays);

    /// `place` is in the workbench's scene.
    void edit(uint32_t place);

private:
    void refresh();
    void apply();

    const Workbench& workbench;
    ArrayShelf& shelf;
    uint32_t edited = 0;
    QSpinBox* rowLength;
    QSpinBox* sliceRows;
};

/// Opens an editor for each array of the scene, above `anchor`.
void popUpFoldEditors(const Workbench& workbench, ArrayShelf& shelf, QWidget* anchor);

}  // namespace warplens
