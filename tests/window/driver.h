// Works a real window, with the real engine behind it, by clicks and keys as a user would.
// Every action returns once the window has caught up with it.
#pragma once

#include "gui/editor/source_editor.h"
#include "gui/map/cells.h"
#include "gui/map/map_view.h"
#include "gui/window/main_window.h"

#include <QTest>
#include <stdexcept>

namespace warplens {

class Driver {
public:
    enum class Start : uint8_t { Settled, AtOnce };

    /// Opens a file of sources/, or one by its full path, or with none the opening lesson.
    explicit Driver(const QString& file = {}, Start start = Start::Settled);

    static QString sourcePath(const QString& file);
    /// These two throw where the state never comes, which fails the test.
    static void waitUntil(const std::function<bool()>& condition);
    void settle();

    /// Throws unless such a widget is on show.
    template <typename Widget = QWidget> Widget& find(const QString& name = {}) {
        for (Widget* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw std::runtime_error("no visible widget is named " + name.toStdString());
    }
    bool shows(const QString& name);
    QString text(const QString& label);
    /// The number in a spin box, or in a slider's.
    int number(const QString& name);

    void click(const QString& name);
    void click(QWidget& widget, QPoint point = {});
    void clickCell(CellId cell);
    void clickCheckBox(const QString& textPart);
    void clickTab(int place);
    void press(QWidget& widget, Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Types over the content of a spin box, a slider's box or a text field, and presses Return.
    void enter(const QString& name, const QString& value);
    void choose(const QString& comboBox, const QString& textPart);
    void chooseInMenu(const QString& button, const QString& textPart);
    /// Goes straight there, without the gallery.
    void openLesson(const QString& titlePart, size_t step = 0);
    /// Gives the verdict.
    QString checkRepair();
    void typeAt(int line, int column, const QString& keys);
    void pasteOverAll(const QString& source);

    Workbench& workbench() { return window.workbench(); }
    SourceEditor& editor() { return find<SourceEditor>(); }
    MapView& map() { return find<MapView>(); }
    const Scene& scene();
    /// Of the errors and warnings that are listed.
    QStringList findingKinds();
    static CellId thread(uint32_t drawn) { return {CellId::threads, drawn}; }
    CellId element(const std::string& array, int64_t index);
    QString value(const std::string& array, int64_t index);
    /// Throws unless the map has the cell.
    Look look(CellId cell);
    bool isLit(CellId cell) { return map().highlight().cells.contains(cell); }

    MainWindow window;

private:
    QWidget& field(const QString& name);
};

}  // namespace warplens
