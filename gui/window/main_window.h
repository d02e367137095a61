// The window: it owns the workbench, and gives each panel its place.
#pragma once

#include "gui/state/workbench.h"

#include <QMainWindow>

namespace warplens {

class FileActions;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// `enginePath` is warplens-check. Without a file, or where it fails, the first example opens.
    explicit MainWindow(const QString& enginePath, const QString& file = {});
    ~MainWindow() override;

    [[nodiscard]] Workbench& workbench() { return bench; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeSourceSide();
    QWidget* makeResultSide();

    Workbench bench;
    FileActions* files;
};

}  // namespace warplens
