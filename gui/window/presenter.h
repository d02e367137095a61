// Which panels show, and the full-screen view for a lecture hall: large type, the source and one
// panel on the left, the picture on the right, and a clicker's keys.
#pragma once

#include "gui/state/concealment.h"

#include <QHash>
#include <QObject>
#include <optional>

class QAction;
class QKeyEvent;
class QMainWindow;
class QSplitter;

namespace warplens {

class CodeView;
class Tutor;
class Workbench;

/// The parts of the window that are moved or hidden.
struct Panels {
    CodeView* editor = nullptr;
    QWidget* controls = nullptr;
    QWidget* findings = nullptr;
    QWidget* details = nullptr;
    /// Holds the two sides.
    QSplitter* columns = nullptr;
    QSplitter* sourceSide = nullptr;
    QSplitter* resultSide = nullptr;
    /// Holds the findings and the details.
    QSplitter* below = nullptr;
};

class Presenter : public QObject {
    Q_OBJECT
public:
    Presenter(Workbench& bench, Tutor& guide, const Panels& parts, QMainWindow& owner);

    void setPresenting(bool wanted);
    void toggle() { setPresenting(!before); }
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void presentingChanged(bool presenting);

private:
    /// What leaving goes back to.
    struct Desk {
        double zoom;
        Qt::WindowStates state;
        QList<QWidget*> shown;
        QList<QList<int>> sizes;
    };

    void enter();
    void leave(const Desk& desk);
    void addSwitch(QWidget* panel, const QString& text, Qt::Key key);
    /// While presenting, one panel at a time stands below the source.
    void showPanel(QWidget* panel, bool shown);
    void followSelection();
    /// An audience sees the time bar only while a launch is stepped through.
    void showTime();
    void zoomToFit();
    void shareRoom();
    /// False where the key is not the presenter's.
    bool takeKey(const QKeyEvent& key);
    [[nodiscard]] QList<QSplitter*> splitters() const;

    Workbench& workbench;
    Tutor& tutor;
    Panels panels;
    QMainWindow& window;
    QHash<QWidget*, QAction*> switches;
    /// Empty unless presenting.
    std::optional<Desk> before;
    uint64_t lastClick = 0;
    Hidden hidden = Hidden::Nothing;
};

}  // namespace warplens
