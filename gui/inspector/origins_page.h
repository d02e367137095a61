// The page of the stage that follows the selected element's value back to the launch's inputs.
#pragma once

#include "engine/model/model.h"

#include <QWidget>
#include <optional>

class QLabel;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace warplens {

class Workbench;

class OriginsPage : public QWidget {
    Q_OBJECT
public:
    explicit OriginsPage(Workbench& bench);

    /// It has been asked for, and an element is still selected.
    [[nodiscard]] bool isOffered() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    /// The write that the focus is on, or the last one up to the shown step.
    [[nodiscard]] const ElementAccess* chosenWrite(const History& history) const;
    void showOrigins();
    void addValue(QTreeWidgetItem* parent, uint32_t place);
    void addSources(QTreeWidgetItem* item);
    [[nodiscard]] const Origin* originOf(const QTreeWidgetItem* item) const;
    [[nodiscard]] QString summary() const;

    Workbench& workbench;
    bool isWanted = false;
    std::shared_ptr<const Origins> shown;
    QLabel* heading;
    QPushButton* lightInputs;
    QTreeWidget* tree;
};

}  // namespace warplens
