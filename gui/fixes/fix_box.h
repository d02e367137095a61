// A finding's fix on its card: the button that applies it, and while the card is selected its diff.
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace warplens {

class DiffView;
class FixFinder;
class Workbench;

class FixBox : public QWidget {
    Q_OBJECT
public:
    /// `finding` is a place in the findings of the workbench's report.
    FixBox(Workbench& bench, const FixFinder& fixes, size_t finding);

private:
    void refresh();
    void applyFix();

    Workbench& workbench;
    const FixFinder& finder;
    size_t place;
    QPushButton* apply;
    QLabel* label;
    QWidget* details;
    DiffView* diff;
    QLabel* proof;
    std::string shownText;
};

}  // namespace warplens
