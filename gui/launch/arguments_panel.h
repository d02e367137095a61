// A lone kernel's arguments as controls: a value for each scalar, a length and a fill for each
// array. What the user has not set follows the engine's choice.
#pragma once

#include "engine/model/model.h"

#include <QWidget>
#include <functional>

class QVBoxLayout;

namespace warplens {

class Workbench;

class ArgumentsPanel : public QWidget {
    Q_OBJECT
public:
    explicit ArgumentsPanel(Workbench& bench);

private:
    /// Shows an argument's present state in its row.
    using Updater = std::function<void(const Argument&)>;

    void refresh();
    Updater addArray(const Argument& argument);
    Updater addInteger(const Argument& argument);
    Updater addOtherScalar(const Argument& argument);
    void setScalar(const std::string& name, const std::string& value);
    [[nodiscard]] std::string scalarValue(const Argument& argument) const;
    [[nodiscard]] std::string guessFor(const Argument& argument) const;

    Workbench& workbench;
    QVBoxLayout* rows;
    /// Rows are rebuilt only when this changes, so that a slider survives its own runs.
    std::string signature;
    std::vector<Updater> updaters;
};

}  // namespace warplens
