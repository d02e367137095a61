#include "gui/window/preferences.h"

#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QDir>
#include <QMainWindow>
#include <QMenu>
#include <QScreen>
#include <QSplitter>

namespace warplens {
namespace {

constexpr const char* recentKey = "files/recent";
constexpr const char* geometryKey = "window/geometry";
constexpr const char* darkKey = "window/dark";
constexpr const char* zoomKey = "window/zoom";
constexpr qsizetype mostRecent = 10;

QList<QSplitter*> namedSplitters(const QMainWindow& window) {
    QList<QSplitter*> all = window.centralWidget()->findChildren<QSplitter*>();
    all.removeIf([](const QSplitter* splitter) { return splitter->objectName().isEmpty(); });
    return all;
}

}  // namespace

QSettings remembered() {
    return QSettings("warplens", "warplens");
}

Preferences::Preferences(const Workbench& workbench, QMainWindow& owner)
    : QObject(&owner), window(owner), recentMenu(named(new QMenu(&owner), "recent")) {
    addCommand(this, Menu::File, tr("Open &recent"), {}, {}, 10)->setMenu(recentMenu);
    connect(recentMenu, &QMenu::aboutToShow, this, &Preferences::listRecent);
    connect(&workbench, &Workbench::fileUsed, this, &Preferences::noteFile);
}

void Preferences::restore() {
    isRestored = true;
    const QSettings settings = remembered();
    const double zoom = settings.value(zoomKey).toDouble();
    theme::setAppearance({settings.value(darkKey).toBool(), zoom > 0 ? zoom : 1});
    const QSize screen = window.screen()->availableSize();
    if (!window.restoreGeometry(settings.value(geometryKey).toByteArray()) &&
        (screen.width() <= window.width() || screen.height() <= window.height())) {
        window.setWindowState(window.windowState() | Qt::WindowMaximized);
    }
    for (QSplitter* splitter : namedSplitters(window)) {
        splitter->restoreState(settings.value("splitters/" + splitter->objectName()).toByteArray());
    }
    noteFile(latest);
}

void Preferences::store() const {
    if (!isRestored) {
        return;
    }
    QSettings settings = remembered();
    settings.setValue(darkKey, theme::appearance().dark);
    settings.setValue(zoomKey, theme::appearance().zoom);
    settings.setValue(geometryKey, window.saveGeometry());
    for (const QSplitter* splitter : namedSplitters(window)) {
        settings.setValue("splitters/" + splitter->objectName(), splitter->saveState());
    }
}

void Preferences::noteFile(const QString& path) {
    latest = path;
    if (isRestored && !path.isEmpty()) {
        QStringList recent = remembered().value(recentKey).toStringList();
        recent.removeAll(path);
        recent.prepend(path);
        remembered().setValue(recentKey, recent.mid(0, mostRecent));
    }
}

void Preferences::listRecent() {
    recentMenu->clear();
    for (const QString& path : remembered().value(recentKey).toStringList()) {
        const QFileInfo file(path);
        recentMenu->addAction(plainCaption(tr("%1  in %2").arg(file.fileName(), file.path())), this,
                              [this, path] { emit openWanted(path); });
    }
    const bool isEmpty = recentMenu->isEmpty();
    recentMenu->addSeparator();
    recentMenu->addAction(tr("Clear the list"), this, [] { remembered().remove(recentKey); })
        ->setDisabled(isEmpty);
}

}  // namespace warplens
