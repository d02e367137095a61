// Keeps a copy of all unsaved text on disk, for the next start should this one end badly. Each
// window has a file of its own, and holds a lock beside it for as long as it lives.
#pragma once

#include <QDir>
#include <QLockFile>
#include <QTimer>

namespace warplens {

class Workbench;

class Recovery : public QObject {
    Q_OBJECT
public:
    Recovery(Workbench& bench, const QString& path, QObject* parent);
    /// The user has saved or discarded everything, so the copy goes.
    ~Recovery() override;

    /// $XDG_STATE_HOME/warplens/unsaved.
    static QString usualFolder();

    /// Takes over the documents of windows that are gone, and gives their titles.
    QStringList adopt();

signals:
    /// `reason` is empty once the copy can be written again.
    void failureChanged(const QString& reason);

private:
    /// False where the copy could not be written.
    bool store();

    Workbench& workbench;
    QDir folder;
    QString file;
    QLockFile lock;
    QTimer pause;
    QByteArray stored;
    QString failure;
};

}  // namespace warplens
