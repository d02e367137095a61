// Opening, saving and leaving documents, with the questions that keep edits from being lost.
#pragma once

#include <QObject>

class QAction;
class QMenu;

namespace warplens {

class Workbench;

class FileActions : public QObject {
    Q_OBJECT
public:
    FileActions(Workbench& bench, QWidget* owner);

    /// From now on the menu ends with the opened and the edited documents.
    void listDocumentsIn(QMenu* menu);
    /// Tells the user where it fails.
    bool open(const QString& path);
    /// Asks about each document with unsaved changes; false where the user would rather stay.
    bool mayQuit();

signals:
    void anotherComputerWanted();

private:
    void chooseAndOpen();
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    void revert();
    void listDocuments();

    Workbench& workbench;
    QWidget* window;
    QMenu* fileMenu = nullptr;
    QList<QAction*> documentEntries;
};

}  // namespace warplens
