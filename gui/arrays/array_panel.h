// The page of whole arrays: the view, and around it the choice of array, its shape and its colours.
#pragma once

#include "gui/state/scene.h"
#include "gui/state/selection.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace warplens {

class ArrayShelf;
class ArrayView;
class FoldEditor;
class Legend;
class Workbench;

class ArrayPanel : public QFrame {
    Q_OBJECT
public:
    ArrayPanel(Workbench& bench, ArrayShelf& arrays);

    /// The map shows a few small arrays whole, and then this page has nothing to add.
    [[nodiscard]] bool isOffered() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void listArrays(const Scene& scene);
    void showChosen();
    void listColourings();
    void describe(std::optional<int64_t> index);

    Workbench& workbench;
    ArrayShelf& shelf;
    QComboBox* names;
    QComboBox* colourings;
    FoldEditor* fold;
    ArrayView* view;
    QLabel* caption;
    Legend* legend;
    QPushButton* previous;
    QPushButton* next;
    std::shared_ptr<const Scene> listedScene;
    Focus listedFocus;
    /// The array that the user chose, which outlasts runs.
    std::string chosen;
};

}  // namespace warplens
