#include "gui/window/file_actions.h"

#include "gui/state/workbench.h"
#include "gui/theme/message.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QFileDialog>
#include <QMenu>

namespace warplens {
namespace {

QString sourceFilter() {
    return FileActions::tr("CUDA source (*.cu *.cuh *.h *.cpp *.txt);;All files (*)");
}

}  // namespace

FileActions::FileActions(Workbench& bench, QWidget* owner)
    : QObject(owner), workbench(bench), window(owner) {
    constexpr int first = 10;
    constexpr int last = 90;
    addCommand(
        this, Menu::File, tr("&New"), QKeySequence::New, [this] { workbench.newDocument(); },
        first);
    addCommand(
        this, Menu::File, tr("&Open…"), QKeySequence::Open, [this] { chooseAndOpen(); }, first);
    addCommand(this, Menu::File, tr("&Save"), QKeySequence::Save, [this] { save(); }, 2 * first);
    addCommand(
        this, Menu::File, tr("Save &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs(); },
        2 * first);
    addCommand(this, Menu::File, tr("Re&vert"), {}, [this] { revert(); }, 2 * first);
    addCommand(
        this, Menu::File, tr("Use another computer…"), {}, [this] { emit anotherComputerWanted(); },
        last);
    addCommand(
        this, Menu::File, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] { window->close(); }, last);
}

void FileActions::listDocumentsIn(QMenu* menu) {
    fileMenu = menu;
    fileMenu->addSeparator();
    connect(fileMenu, &QMenu::aboutToShow, this, &FileActions::listDocuments);
}

bool FileActions::open(const QString& path) {
    const std::optional<QString> failure = workbench.open(path);
    if (failure) {
        complain(window, tr("%1 could not be opened.").arg(QFileInfo(path).fileName()), *failure);
    }
    return !failure;
}

bool FileActions::mayQuit() {
    for (size_t place = 0; place < workbench.documents().size(); ++place) {
        const Document& document = workbench.documents()[place];
        if (!document.isModified() || document.isBlank()) {
            continue;
        }
        if (&document != &workbench.document()) {
            workbench.showDocument(place);
        }
        const int answer = ask(window, tr("Save the changes to “%1”?").arg(document.title),
                               QMessageBox::Save | QMessageBox::Discard);
        if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !save())) {
            return false;
        }
    }
    return true;
}

void FileActions::chooseAndOpen() {
    const QString path =
        QFileDialog::getOpenFileName(window, tr("Open"), workbench.document().path,
                                     tr("CUDA source, lessons and saved runs (*.cu *.cuh *.h *.cpp "
                                        "*.txt *.toml *.wlrun);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

bool FileActions::save() {
    const QString path = workbench.document().path;
    if (workbench.document().isOutdated() &&
        ask(window,
            tr("“%1” has changed on disk since it was opened. Replace it with this text?")
                .arg(workbench.document().title),
            QMessageBox::Save) != QMessageBox::Save) {
        return false;
    }
    return path.isEmpty() ? saveAs() : saveTo(path);
}

bool FileActions::saveAs() {
    const QString known = workbench.document().path;
    const QString path = QFileDialog::getSaveFileName(
        window, tr("Save as"), known.isEmpty() ? "kernel.cu" : known, sourceFilter());
    return !path.isEmpty() && saveTo(path);
}

bool FileActions::saveTo(const QString& path) {
    const std::optional<QString> failure = workbench.save(path);
    if (failure) {
        complain(window, tr("%1 could not be saved.").arg(QFileInfo(path).fileName()), *failure);
    }
    return !failure;
}

void FileActions::revert() {
    const Document& document = workbench.document();
    if (!document.isModified() ||
        ask(window, tr("Discard the changes to “%1”?").arg(document.title), QMessageBox::Discard) ==
            QMessageBox::Discard) {
        workbench.revert();
    }
}

void FileActions::listDocuments() {
    qDeleteAll(std::exchange(documentEntries, {}));
    for (size_t place = 0; place < workbench.documents().size(); ++place) {
        const Document& document = workbench.documents()[place];
        // A lesson that is as it came is in the gallery.
        if (document.isModified() || !document.path.isEmpty() ||
            (document.origin && !document.lesson)) {
            const QString name =
                document.lesson ? tr("%1, %2").arg(document.title,
                                                   document.lesson->versions[document.version].name)
                                : document.title;
            documentEntries << fileMenu->addAction(
                plainCaption(document.isModified() ? tr("%1 (edited)").arg(name) : name), this,
                [this, place] { workbench.showDocument(place); });
        }
    }
}

}  // namespace warplens
