#include "gui/arrays/fold_editor.h"

#include "gui/arrays/array_shelf.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QFormLayout>
#include <QSpinBox>

namespace warplens {
namespace {

const ArrayPicture* arrayAt(const Workbench& workbench, uint32_t place) {
    const Scene* scene = workbench.result().scene.get();
    return scene != nullptr && place < scene->picture().arrays.size() ? &scene->array(place)
                                                                      : nullptr;
}

}  // namespace

FoldEditor::FoldEditor(const Workbench& bench, ArrayShelf& arrays)
    : workbench(bench), shelf(arrays), rowLength(makeSpinBox("rowLength", 0, INT_MAX)),
      sliceRows(makeSpinBox("sliceRows", 0, INT_MAX)) {
    rowLength->setAccessibleName(tr("Elements in a row"));
    sliceRows->setAccessibleName(tr("Rows in a slice"));
    for (QSpinBox* box : {rowLength, sliceRows}) {
        box->setSpecialValueText(tr("none"));
        box->setToolTip(tr("%1; 0 for none").arg(box->accessibleName()));
        connect(box, &QSpinBox::valueChanged, this, &FoldEditor::apply);
    }
    setLayout(makeRow({makeLabel(tr("Row length"), "hint"), rowLength,
                       makeLabel(tr("Slice rows"), "hint"), sliceRows},
                      6));
    connect(&shelf, &ArrayShelf::refolded, this, &FoldEditor::refresh);
}

void FoldEditor::edit(uint32_t place) {
    edited = place;
    refresh();
}

void FoldEditor::refresh() {
    if (const ArrayPicture* array = arrayAt(workbench, edited)) {
        const Fold fold = shelf.foldOf(*array);
        showValue(rowLength, clampToInt(fold.rowLength));
        showValue(sliceRows, clampToInt(fold.sliceRows));
        sliceRows->setEnabled(fold.rowLength != 0);
    }
}

void FoldEditor::apply() {
    if (const ArrayPicture* array = arrayAt(workbench, edited)) {
        shelf.setFold(*array, {static_cast<uint64_t>(rowLength->value()),
                               static_cast<uint64_t>(sliceRows->value())});
    }
}

void popUpFoldEditors(const Workbench& workbench, ArrayShelf& shelf, QWidget* anchor) {
    const std::shared_ptr<const Scene> scene = workbench.result().scene;
    if (!scene) {
        return;
    }
    auto* popup = withRole(named(new QFrame(anchor, Qt::Popup), "folds"), "card");
    popup->setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(popup);
    for (const uint32_t place : scene->placesSeenFrom(0)) {
        const QString name = QString::fromStdString(scene->array(place).name);
        auto* editor = named(new FoldEditor(workbench, shelf), "fold." + name);
        editor->edit(place);
        form->addRow(makeLabel(name, "code"), editor);
    }
    // The places mean nothing in another scene.
    QObject::connect(&workbench, &Workbench::changed, popup, [&workbench, popup, scene] {
        if (workbench.result().scene != scene) {
            popup->close();
        }
    });
    popup->adjustSize();
    popup->move(
        anchor->mapToGlobal(QPoint(anchor->width() - popup->width(), -popup->height() - 4)));
    popup->show();
    if (auto* first = popup->findChild<QSpinBox*>()) {
        first->setFocus();
    }
}

}  // namespace warplens
