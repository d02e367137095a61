// The commands that export a view or an array, or copy a view.
#pragma once

#include "gui/export/views.h"

#include <QPointer>
#include <memory>
#include <optional>

class QMenu;

namespace warplens {

class ArrayShelf;
class CsvWriter;
class Scene;

class ExportActions : public QObject {
    Q_OBJECT
public:
    ExportActions(Workbench& bench, ArrayShelf& arrays, QWidget* owner);

private:
    using ViewDeed = void (ExportActions::*)(const NamedView&);

    void addViewMenu(const QString& text, const QString& name, ViewDeed deed);
    void listArrays(QMenu* menu);
    /// The view that has the keyboard, unless that is the source; else the stage's page.
    [[nodiscard]] NamedView currentView() const;
    void exportView(const NamedView& view);
    void copyView(const NamedView& view);
    void exportArray(const std::shared_ptr<const Scene>& scene, uint32_t place);
    /// Empty where the user gives up.
    QString askForPath(const QString& name, const QStringList& formats);
    void tell(const std::optional<QString>& failure) const;

    Workbench& workbench;
    ArrayShelf& shelf;
    QWidget* window;
    QPointer<CsvWriter> writer;
    /// Of the last export.
    QString folder;
    QString format;
};

}  // namespace warplens
