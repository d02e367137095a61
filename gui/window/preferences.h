// What the window remembers between starts: its size, its splitters, the theme and recent files.
#pragma once

#include <QSettings>

class QMainWindow;
class QMenu;

namespace warplens {

class Workbench;

QSettings remembered();

class Preferences : public QObject {
    Q_OBJECT
public:
    Preferences(const Workbench& workbench, QMainWindow& owner);

    /// Until this is called nothing is read or stored, so that an export looks the same anywhere.
    void restore();
    void store() const;

signals:
    void openWanted(const QString& path);

private:
    void noteFile(const QString& path);
    void listRecent();

    QMainWindow& window;
    QMenu* recentMenu;
    QString latest;
    bool isRestored = false;
};

}  // namespace warplens
