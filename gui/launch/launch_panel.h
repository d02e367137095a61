// The sizes of the launch in view. For a lone kernel they are its launch; in a whole program they
// override what the source asks for.
#pragma once

#include "engine/model/coordinates.h"

#include <QWidget>
#include <array>
#include <functional>
#include <optional>

class QCheckBox;
class QLabel;
class QPushButton;

namespace warplens {

class NumberSlider;
class Workbench;
struct RunSettings;

class LaunchPanel : public QWidget {
    Q_OBJECT
public:
    explicit LaunchPanel(Workbench& bench);

private:
    void refresh();
    void refreshOverride();
    void setGrid(size_t axis, uint32_t blocks);
    void setBlock(size_t axis, uint32_t threads);
    void changeSizes(const std::function<void(RunSettings&)>& change);
    [[nodiscard]] bool isWholeProgram() const;
    /// With the user's latest choices, which a run may not have caught up with.
    [[nodiscard]] std::optional<Shape> shape() const;

    Workbench& workbench;
    std::array<NumberSlider*, 3> grid{};
    std::array<NumberSlider*, 3> block{};
    NumberSlider* shared;
    QCheckBox* linked;
    QLabel* summary;
    QLabel* overrideText;
    QPushButton* reset;
    /// The sizes whose threads a change of the block keeps covered, and what the last such change
    /// gave. Rounding up from the first each time keeps a slider's trip from growing the grid.
    Shape covered;
    std::optional<Shape> lastLinked;
};

}  // namespace warplens
