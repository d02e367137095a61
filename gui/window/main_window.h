// The window: it owns the workbench, and gives each panel its place.
#pragma once

#include "gui/state/workbench.h"
#include "gui/window/presenter.h"

#include <QMainWindow>

namespace warplens {

class FileActions;
class Preferences;
class Tutor;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `enginePath` is warplens-check. Without a file, or where it fails, a lesson opens.
    explicit MainWindow(const QString& enginePath, const QString& file = {});
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() { return bench; }
    [[nodiscard]] Tutor& tutor() { return *guide; }
    /// Takes the layout, the theme and the recent files of last time, and keeps them for the next.
    void remember();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addLecturing(const QString& enginePath);
    QWidget* makeSourceSide();
    QWidget* makeResultSide();

    Workbench bench;
    Tutor* guide;
    FileActions* files;
    Preferences* preferences;
    Panels panels;
    Presenter* presenter = nullptr;
};

}  // namespace warplens
