#include "gui/arrays/array_panel.h"

#include "gui/arrays/array_shelf.h"
#include "gui/arrays/array_view.h"
#include "gui/arrays/array_words.h"
#include "gui/arrays/fold_editor.h"
#include "gui/map/legend.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"

#include <QComboBox>

namespace warplens {
namespace {

std::vector<Colouring> colouringsOf(const ArrayPicture& array) {
    std::vector<Colouring> offered;
    if (array.imageChannels != 0) {
        offered.push_back({Colouring::By::Image});
    }
    if (array.written) {
        offered.push_back({Colouring::By::Writer});
    }
    for (uint32_t field = 0; field < std::max<size_t>(array.type->fields.size(), 1); ++field) {
        offered.push_back({Colouring::By::Value, field});
    }
    return offered;
}

}  // namespace

ArrayPanel::ArrayPanel(Workbench& bench, ArrayShelf& arrays)
    : workbench(bench), shelf(arrays), names(makeChoice("wholeArray")),
      colourings(makeChoice("colouring")), fold(new FoldEditor(bench, arrays)),
      view(new ArrayView(bench, arrays)), caption(named(makeLabel({}, "hint"), "arrayCaption")),
      legend(new Legend), previous(makeButton("‹", "previousTrouble", "small")),
      next(makeButton(tr("Next mark ›"), "nextTrouble", "small")) {
    setObjectName("arrays");
    setFocusProxy(view);
    names->setAccessibleName(tr("Array"));
    colourings->setAccessibleName(tr("Colours"));
    previous->setToolTip(tr("The marked element before (Shift+N)"));
    next->setToolTip(tr("The next marked element (N)"));
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    caption->setContentsMargins(12, 0, 6, 0);
    QPushButton* fit = makeButton(tr("Fit"), "fitArray", "small");
    QPushButton* farther = makeButton("−", "zoomArrayOut", "small");
    QPushButton* nearer = makeButton("+", "zoomArrayIn", "small");
    farther->setToolTip(tr("Zoom out (the wheel, or −)"));
    nearer->setToolTip(tr("Zoom in (the wheel, or +)"));
    for (QPushButton* sign : {previous, next, farther, nearer}) {
        sign->setAccessibleName(sign->toolTip());
    }

    auto* controls = new QWidget;
    controls->setProperty("screenOnly", true);
    controls->setLayout(makeRow({names, colourings, fold}));
    controls->layout()->setContentsMargins(12, 4, 5, 0);
    QHBoxLayout* footer = makeRow({legend, previous, next, fit, farther, nearer}, 4);
    footer->setContentsMargins(12, 0, 5, 0);
    QVBoxLayout* column = makeColumn(this, {0, 1, 0, 3}, 3);
    column->addWidget(controls);
    column->addWidget(caption);
    column->addWidget(view, 1);
    column->addLayout(footer);

    connect(fit, &QPushButton::clicked, view, &ArrayView::fit);
    connect(farther, &QPushButton::clicked, view, [this] { view->zoomBy(0.5); });
    connect(nearer, &QPushButton::clicked, view, [this] { view->zoomBy(2); });
    connect(previous, &QPushButton::clicked, view, [this] { view->goToTrouble(true); });
    connect(next, &QPushButton::clicked, view, [this] { view->goToTrouble(false); });
    connect(view, &ArrayView::pointed, this, &ArrayPanel::describe);
    connect(view, &ArrayView::moved, this, [this, fit, farther] {
        fit->setEnabled(view->isZoomed());
        farther->setEnabled(view->isZoomed());
    });
    connect(names, &QComboBox::activated, this, [this] {
        chosen = names->currentText().toStdString();
        showChosen();
    });
    connect(colourings, &QComboBox::activated, this, [this](int row) {
        if (const ArrayImage* image = view->shownImage()) {
            shelf.setColouring(image->array(), colouringsOf(image->array()).at(row));
        }
    });
    connect(&shelf, &ArrayShelf::opened, this, [this](uint32_t place) {
        chosen = workbench.result().scene->array(place).name;
        listedFocus = workbench.focus();
        listedScene.reset();
        refresh();
    });
    connect(&shelf, &ArrayShelf::changed, this, &ArrayPanel::refresh);
    connect(&workbench, &Workbench::changed, this, &ArrayPanel::refresh);
    connect(&workbench, &Workbench::stepped, this, &ArrayPanel::refresh);
    connect(&workbench, &Workbench::documentSwitched, this, [this] { chosen.clear(); });
}

bool ArrayPanel::isOffered() const {
    constexpr uint64_t longestSmall = 128;
    const Scene* scene = workbench.result().scene.get();
    return scene != nullptr &&
           std::ranges::any_of(scene->picture().arrays, [this](const ArrayPicture& array) {
               return array.name == chosen || array.length > longestSmall ||
                      array.imageChannels != 0;
           });
}

void ArrayPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void ArrayPanel::refresh() {
    const std::shared_ptr<const Scene>& scene = workbench.result().scene;
    if (!isVisible() || !scene) {
        return;
    }
    const bool isOtherFocus = listedFocus != workbench.focus();
    if (isOtherFocus || listedScene != scene) {
        if (workbench.focus().click != listedFocus.click && !workbench.focus().elements.empty()) {
            chosen.clear();
        }
        listedScene = scene;
        listedFocus = workbench.focus();
        listArrays(*scene);
    }
    showChosen();
    if (isOtherFocus) {
        view->revealSelection();
    }
}

void ArrayPanel::listArrays(const Scene& scene) {
    const std::vector<uint32_t> places = scene.placesSeenFrom(listedFocus.block());
    const std::string shown = names->currentText().toStdString();
    const auto weight = [&](uint32_t place) {
        const ArrayPicture& array = scene.array(place);
        return std::tuple(
            array.name == chosen,
            !listedFocus.elements.empty() && listedFocus.elements.front().array == array.id,
            listedFocus.click != 0 && array.name == shown, array.space != Space::Shared,
            array.written && array.length > 1, array.length);
    };
    names->clear();
    for (const uint32_t place : places) {
        names->addItem(QString::fromStdString(scene.array(place).name), place);
    }
    names->setCurrentIndex(
        static_cast<int>(std::ranges::max_element(places, {}, weight) - places.begin()));
}

void ArrayPanel::showChosen() {
    const uint32_t place = names->currentData().toUInt();
    view->showArray(place);
    fold->edit(place);
    const ArrayImage* image = view->shownImage();
    if (image == nullptr) {
        return;
    }
    listColourings();
    describe(std::nullopt);
    std::set<Look> looks;
    std::map<Look, uint64_t> counts;
    for (const Trouble& trouble : image->troubles()) {
        looks.insert(trouble.look);
        counts[trouble.look] = trouble.where.count;
    }
    const Shading& shading = image->shading();
    if (shading.colouring.by == Colouring::By::Writer) {
        looks.insert(Look::Written);
    }
    legend->setLooks(std::move(looks), std::move(counts));
    legend->setScale(shading.colouring.by == Colouring::By::Value
                         ? std::optional(std::pair(shading.lowest, shading.highest))
                         : std::nullopt);
    previous->setVisible(!image->troubles().empty());
    next->setVisible(!image->troubles().empty());
}

void ArrayPanel::listColourings() {
    const ArrayImage& image = *view->shownImage();
    const std::vector<Field>& fields = image.array().type->fields;
    const std::vector<Colouring> offered = colouringsOf(image.array());
    QStringList items;
    for (const Colouring colouring : offered) {
        if (colouring.by != Colouring::By::Value) {
            items << (colouring.by == Colouring::By::Image ? tr("As an image") : tr("By block"));
        } else if (fields.size() > 1) {
            items << tr("By value of %1").arg(QString::fromStdString(fields[colouring.field].name));
        } else {
            items << tr("By value");
        }
    }
    listItems(colourings, items);
    colourings->setCurrentIndex(
        static_cast<int>(std::ranges::find(offered, image.shading().colouring) - offered.begin()));
}

void ArrayPanel::describe(std::optional<int64_t> index) {
    const ArrayImage* image = view->shownImage();
    const std::shared_ptr<const Scene>& scene = workbench.scene();
    if (image == nullptr || !scene) {
        return;
    }
    const ArrayPicture& array = image->array();
    const Fold shape = shelf.foldOf(array);
    const bool isCovered = array.marks.size() == array.length;
    index = index ? index : view->selectedIndex();
    QStringList parts;
    if (index) {
        parts = ArrayWords::element(*scene, array, shape, *index,
                                    image->stateOf(*index).value_or(ElementState()));
    } else {
        parts << QString::fromStdString(array.name)
              << ArrayWords::facts(*scene, array, shape, false);
    }
    if (!isCovered && scene->step() != nullptr) {
        parts << tr("as the launch ends");
    } else if (!isCovered && workbench.document().isRecorded) {
        parts << tr("the saved run holds a sample");
    }
    caption->setText(parts.join(" · "));
}

}  // namespace warplens
