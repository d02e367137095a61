#include "gui/window/usual_commands.h"

#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QApplication>
#include <QDialog>
#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QTreeWidget>

namespace warplens {
namespace {

QWidget& nextTabStop(QWidget& from) {
    QWidget* next = from.nextInFocusChain();
    while (next != &from &&
           (!next->isVisible() || !next->isEnabled() || (next->focusPolicy() & Qt::TabFocus) == 0 ||
            from.isAncestorOf(next))) {
        next = next->nextInFocusChain();
    }
    return *next;
}

class UsualCommands {
    Q_DECLARE_TR_FUNCTIONS(UsualCommands)
public:
    static void addEditing(QWidget& window, QWidget& editor);
    static void addRunning(QWidget& window, Workbench& workbench);
    static void addAppearance(QWidget& window);
    static void addHelp(QWidget& window);

private:
    static void showKeys(QWidget& window);
};

void UsualCommands::addEditing(QWidget& window, QWidget& editor) {
    const auto add = [&](const QString& text, const QKeySequence& key, const QByteArray& slot,
                         int group) {
        addCommand(
            &window, Menu::Edit, text, key,
            [&window, &editor, slot] {
                QWidget* field = window.focusWidget();
                const bool takesIt =
                    field != nullptr && field->metaObject()->indexOfSlot(slot + "()") >= 0;
                QMetaObject::invokeMethod(takesIt ? field : &editor, slot);
            },
            group);
    };
    add(tr("&Undo"), QKeySequence::Undo, "undo", 0);
    add(tr("&Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, "redo", 0);
    add(tr("Cu&t"), QKeySequence::Cut, "cut", 1);
    add(tr("&Copy"), QKeySequence::Copy, "copy", 1);
    add(tr("&Paste"), QKeySequence::Paste, "paste", 1);
    add(tr("Select &all"), QKeySequence::SelectAll, "selectAll", 1);
    // The editor keeps Tab for itself.
    addCommand(
        &window, Menu::Edit, tr("&Leave or enter the source"), Qt::Key_F6,
        [&editor] {
            (editor.hasFocus() ? nextTabStop(editor) : editor).setFocus(Qt::TabFocusReason);
        },
        middleGroup + 1);
}

void UsualCommands::addRunning(QWidget& window, Workbench& workbench) {
    addCommand(
        &window, Menu::Run, tr("&Run again"), Qt::Key_F5, [&workbench] { workbench.run(); }, 0);
    addCommand(
        &window, Menu::Run, tr("&Stop"), Qt::CTRL | Qt::Key_Period,
        [&workbench] { workbench.stop(); }, 0);
}

void UsualCommands::addAppearance(QWidget& window) {
    const auto zoom = [&](const QString& text, Qt::Key key, int tenths) {
        return addCommand(
            &window, Menu::View, text, Qt::CTRL | key,
            [tenths] {
                theme::Appearance wanted = theme::appearance();
                wanted.zoom = tenths == 0 ? 1 : (qRound(wanted.zoom * 10) + tenths) / 10.0;
                theme::setAppearance(wanted);
            },
            1);
    };
    zoom(tr("&Larger text"), Qt::Key_Plus, 1)
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    zoom(tr("&Smaller text"), Qt::Key_Minus, -1);
    zoom(tr("&Normal text"), Qt::Key_0, 0);
    QAction* dark = addCommand(
        &window, Menu::View, tr("&Dark theme"), Qt::CTRL | Qt::Key_T,
        [] { theme::setAppearance({!theme::appearance().dark, theme::appearance().zoom}); }, 1);
    dark->setCheckable(true);
    theme::follow(dark, [dark] { dark->setChecked(theme::appearance().dark); });
}

void UsualCommands::addHelp(QWidget& window) {
    addCommand(&window, Menu::Help, tr("&Keys"), Qt::Key_F1, [&window] { showKeys(window); });
    addCommand(&window, Menu::Help, tr("&About warplens"), {}, [&window] {
        QMessageBox::about(&window, tr("About warplens"),
                           tr("warplens %1 runs CUDA source and shows which thread touches which "
                              "element.\n\nIt is free software under the GPL, version 3.")
                               .arg(QApplication::applicationVersion()));
    });
}

void UsualCommands::showKeys(QWidget& window) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(tr("Keys"));
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const QAction* title : window.findChild<QMenuBar*>()->actions()) {
        auto* section = new QTreeWidgetItem(list, {title->iconText()});
        section->setFont(0, theme::textFont(12, QFont::DemiBold));
        for (const QAction* command : title->menu()->actions()) {
            if (!command->shortcut().isEmpty()) {
                section->addChild(new QTreeWidgetItem(
                    {command->iconText(), command->shortcut().toString(QKeySequence::NativeText)}));
            }
        }
    }
    list->expandAll();
    auto* dialog = named(new QDialog(&window), "keys");
    dialog->setWindowTitle(tr("Keys"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    makeColumn(dialog, {12, 12, 12, 12}, 0)->addWidget(list);
    dialog->resize(theme::px(420), window.height() * 4 / 5);
    dialog->open();
}

}  // namespace

void addUsualCommands(QWidget& window, Workbench& workbench, QWidget& editor) {
    UsualCommands::addEditing(window, editor);
    UsualCommands::addRunning(window, workbench);
    UsualCommands::addAppearance(window);
    UsualCommands::addHelp(window);
}

}  // namespace warplens
