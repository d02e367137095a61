#include "gui/map/map_panel.h"

#include "engine/model/block_pages.h"
#include "gui/arrays/fold_editor.h"
#include "gui/map/legend.h"
#include "gui/map/map_view.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QSpinBox>

namespace warplens {

MapPanel::MapPanel(Workbench& bench, ArrayShelf& shelf)
    : workbench(bench), view(new MapView(bench, shelf)), legend(new Legend),
      placeholder(named(makeParagraph({}, "placeholder"), "placeholder")),
      notice(named(makeParagraph({}, "caution"), "mapNotice")), pageText(makeLabel({}, "hint")),
      firstBlock(named(new QSpinBox, "firstBlock")),
      earlier(makeButton("‹", "previousBlocks", "small")),
      later(makeButton("›", "nextBlocks", "small")), pager(makePager()),
      zoomOut(makeButton("−", "zoomOut", "small")), fit(makeButton(tr("Fit"), "fit", "small")),
      closeUp(makeButton(tr("Close-up"), "closeUp", "small")),
      folds(makeButton(tr("Rows…"), "editFolds", "small")) {
    setObjectName("map");
    QPushButton* zoomIn = makeButton("+", "zoomIn", "small");
    zoomIn->setToolTip(tr("Larger cells (Ctrl and the wheel)"));
    zoomOut->setToolTip(tr("Smaller cells"));
    for (QPushButton* sign : {zoomIn, zoomOut, earlier, later}) {
        sign->setAccessibleName(sign->toolTip());
    }
    connect(zoomIn, &QPushButton::clicked, view, &MapView::zoomIn);
    connect(zoomOut, &QPushButton::clicked, view, &MapView::zoomOut);
    connect(fit, &QPushButton::clicked, view, &MapView::fit);
    closeUp->setCheckable(true);
    closeUp->setToolTip(tr("Only the selected threads' blocks, and the elements that they touch"));
    connect(closeUp, &QPushButton::clicked, view, &MapView::setCloseUp);
    folds->setToolTip(tr("Draw arrays as matrices or slices"));
    connect(folds, &QPushButton::clicked, this,
            [this, &shelf] { popUpFoldEditors(workbench, shelf, folds); });

    placeholder->setAlignment(Qt::AlignCenter);
    makeColumn(view->viewport(), {40, 0, 40, 0}, 0)->addWidget(placeholder);
    notice->setContentsMargins(12, 4, 12, 0);
    QHBoxLayout* footer = makeRow({legend, closeUp, folds, fit, zoomOut, zoomIn}, 4);
    footer->setContentsMargins(12, 0, 5, 0);
    QVBoxLayout* column = makeColumn(this, {0, 1, 0, 3}, 2);
    column->addWidget(notice);
    column->addWidget(pager);
    column->addWidget(view, 1);
    column->addLayout(footer);

    connect(view, &MapView::layoutChanged, this, &MapPanel::refreshLegend);
    connect(&workbench, &Workbench::changed, this, &MapPanel::refresh);
}

QWidget* MapPanel::makePager() {
    earlier->setToolTip(tr("Earlier blocks"));
    later->setToolTip(tr("Later blocks"));
    firstBlock->setKeyboardTracking(false);
    for (QPushButton* button : {earlier, later}) {
        connect(button, &QPushButton::clicked, this, [this, button] {
            if (const std::optional<uint64_t> first = pageBeside(button == later ? 1 : -1)) {
                workbench.selection().showBlocksFrom(*first);
            }
        });
    }
    connect(firstBlock, &QSpinBox::valueChanged, this,
            [this](int block) { workbench.selection().showBlocksFrom(block); });
    auto* row = new QWidget;
    row->setProperty("screenOnly", true);
    row->setLayout(makeRow(
        {pageText, nullptr, makeLabel(tr("From block"), "hint"), firstBlock, earlier, later}, 4));
    row->layout()->setContentsMargins(12, 3, 5, 0);
    return row;
}

void MapPanel::refresh() {
    const RunResult& result = workbench.result();
    const Scene* scene = result.scene.get();
    const bool drawn = scene != nullptr && scene->drawnThreads() > 0;
    showText(placeholder, drawn ? QString() : placeholderText());

    QString text;
    if (drawn && result.stale) {
        text = workbench.isSlow() ? tr("This is the picture of the run before.")
                                  : tr("This is the last picture from code that ran.");
    } else if (drawn && scene->picture().accessesCut) {
        text =
            tr("Connectors show the first rounds of long loops only. Values and marks are whole.");
    }
    showText(notice, text);
    setTone(notice, result.stale ? "" : "quiet");

    const uint64_t blocks = drawn ? scene->shape().grid.count() : 0;
    pager->setVisible(drawn && scene->picture().blocks.size() < blocks);
    // A saved run has no other blocks to turn to.
    pager->setEnabled(!workbench.document().isRecorded);
    if (drawn) {
        pageText->setText(
            tr("%1 of %2 blocks drawn, all checked")
                .arg(Words::number(scene->picture().blocks.size()), Words::number(blocks)));
        const QSignalBlocker quiet(firstBlock);
        firstBlock->setMaximum(clampToInt(blocks - 1));
        showValue(firstBlock, clampToInt(workbench.selection().page().firstBlock));
        earlier->setEnabled(pageBeside(-1).has_value());
        later->setEnabled(pageBeside(1).has_value());
    }
}

void MapPanel::refreshLegend() {
    std::set<Look> looks;
    if (const Scene* scene = view->shownScene()) {
        for (const MapLayout::Cell& cell : view->mapLayout().cells) {
            looks.insert(cellStyle(*scene, cell.id).look);
        }
    }
    legend->setLooks(workbench.hidden() == Hidden::Results ? std::set<Look>() : std::move(looks));
    fit->setVisible(view->isZoomed());
    zoomOut->setEnabled(view->isZoomed());
    closeUp->setVisible(view->isCrowded());
    closeUp->setChecked(!view->closeUpBlocks().empty());
    const Scene* scene = view->shownScene();
    folds->setVisible(scene != nullptr && !scene->picture().arrays.empty());
}

std::optional<uint64_t> MapPanel::pageBeside(int direction) const {
    const Scene* scene = workbench.result().scene.get();
    if (scene == nullptr) {
        return std::nullopt;
    }
    const BlockPages pages(scene->shape());
    const uint64_t first = workbench.selection().page().firstBlock;
    return direction > 0 ? pages.after(first) : pages.before(first);
}

QString MapPanel::placeholderText() const {
    const RunResult& result = workbench.result();
    if (workbench.document().isBlank()) {
        return tr("Paste a kernel or a whole CUDA program on the left, or drop a file here.");
    }
    if (!result.report || result.report->status == Status::Running) {
        return result.outline ? tr("Running…") : tr("Compiling…");
    }
    if (result.stale) {
        return tr("The picture comes once the code runs.");
    }
    if (const Launch* launch = workbench.launch()) {
        if (!launch->ran) {
            return tr("This launch was refused, so none of its threads ran.");
        }
        if (launch->inLibrary && !workbench.selection().asksForLaunch()) {
            return tr("Only libraries launched kernels. To see one, choose it under Launch.");
        }
        if (workbench.document().isRecorded) {
            return tr("The saved run has no picture of this launch. F5 runs the source again.");
        }
        return workbench.isSettled() ? tr("The run ended before this launch could be drawn.")
                                     : tr("Running…");
    }
    return result.report->status == Status::Finished
               ? tr("No kernel was launched in this run.")
               : tr("The run ended before any kernel was launched.");
}

}  // namespace warplens
