#include "gui/export/export_actions.h"

#include "gui/export/csv_writer.h"
#include "gui/export/view_picture.h"
#include "gui/state/workbench.h"
#include "gui/theme/widgets.h"
#include "gui/window/commands.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace warplens {
namespace {

constexpr int exportGroup = 30;

}  // namespace

ExportActions::ExportActions(Workbench& bench, ArrayShelf& arrays, QWidget* owner)
    : QObject(owner), workbench(bench), shelf(arrays), window(owner) {
    addCommand(
        this, Menu::File, tr("&Export this view…"), Qt::CTRL | Qt::Key_E,
        [this] { exportView(currentView()); }, exportGroup);
    addCommand(
        this, Menu::File, tr("&Copy this view"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] { copyView(currentView()); }, exportGroup);
    addViewMenu(tr("Export a view"), "exportViews", &ExportActions::exportView);
    addViewMenu(tr("Copy a view"), "copyViews", &ExportActions::copyView);

    auto* menu = named(new QMenu(window), "exportArrays");
    addCommand(this, Menu::File, tr("Export an array as CSV"), {}, {}, exportGroup)->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { listArrays(menu); });
}

void ExportActions::addViewMenu(const QString& text, const QString& name, ViewDeed deed) {
    auto* menu = named(new QMenu(window), name);
    addCommand(this, Menu::File, text, {}, {}, exportGroup)->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu, deed] {
        menu->clear();
        for (const NamedView& view : viewsOf(*window)) {
            if (view.title.isEmpty()) {
                continue;
            }
            menu->addAction(plainCaption(view.title), this, [this, view, deed] {
                if (view.widget->isVisible()) {
                    (this->*deed)(view);
                    return;
                }
                workbench.showView(view.name);
                whenSettled(workbench, this, [this, view, deed] { (this->*deed)(view); });
            });
        }
    });
}

void ExportActions::listArrays(QMenu* menu) {
    menu->clear();
    const std::shared_ptr<const Scene> scene = workbench.result().scene;
    if (!scene || scene->picture().arrays.empty() || writer != nullptr) {
        menu->addAction(writer != nullptr ? tr("An array is being written")
                                          : tr("No array is drawn"))
            ->setEnabled(false);
        return;
    }
    for (const uint32_t place : scene->placesSeenFrom(workbench.focus().block())) {
        menu->addAction(plainCaption(QString::fromStdString(scene->array(place).name)), this,
                        [this, scene, place] { exportArray(scene, place); });
    }
}

NamedView ExportActions::currentView() const {
    const std::vector<NamedView> views = viewsOf(*window);
    const auto focused = std::ranges::find_if(views, [this](const NamedView& view) {
        return view.widget != window && view.name != "source" && view.widget->isVisible() &&
               view.widget->isAncestorOf(window->focusWidget());
    });
    return focused != views.end()
               ? *focused
               : *std::ranges::find_if(views, &QWidget::isVisible, &NamedView::widget);
}

void ExportActions::exportView(const NamedView& view) {
    if (const QString path = askForPath(view.name, ViewPicture::formats()); !path.isEmpty()) {
        tell(ViewPicture::save(*view.widget, path));
    }
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is a ViewDeed
void ExportActions::copyView(const NamedView& view) {
    ViewPicture::copy(*view.widget);
}

void ExportActions::exportArray(const std::shared_ptr<const Scene>& scene, uint32_t place) {
    const QString path = askForPath(QString::fromStdString(scene->array(place).name), {"csv"});
    if (path.isEmpty()) {
        return;
    }
    if (workbench.result().scene != scene) {
        tell(tr("Another run has taken the array's place. Choose it again."));
        return;
    }
    writer = new CsvWriter(workbench, shelf, place, path,
                           [this](const std::optional<QString>& failure) { tell(failure); });
}

QString ExportActions::askForPath(const QString& name, const QStringList& formats) {
    static const QRegularExpression unusual(R"(\W+)",
                                            QRegularExpression::UseUnicodePropertiesOption);
    const Document& document = workbench.document();
    const QString stem =
        QString(QFileInfo(document.title).completeBaseName() + ' ' + name).replace(unusual, "-");
    QStringList filters;
    for (const QString& offered : formats) {
        filters << QString("%1 (*.%2)").arg(offered.toUpper(), offered);
    }
    QFileDialog dialog(window, tr("Export"),
                       folder.isEmpty() ? QFileInfo(document.path).path() : folder);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    // The dialog adds the ending itself, and so asks before it replaces the file that is meant.
    const auto takeEnding = [&](const QString& filter) {
        dialog.setDefaultSuffix(formats.value(filters.indexOf(filter), formats.front()));
    };
    connect(&dialog, &QFileDialog::filterSelected, this, takeEnding);
    dialog.selectNameFilter(filters.value(formats.indexOf(format), filters.front()));
    takeEnding(dialog.selectedNameFilter());
    dialog.selectFile(stem + '.' + dialog.defaultSuffix());
    if (dialog.exec() != QDialog::Accepted) {
        return {};
    }
    const QFileInfo chosen(dialog.selectedFiles().front());
    folder = chosen.path();
    format = chosen.suffix();
    return chosen.filePath();
}

void ExportActions::tell(const std::optional<QString>& failure) const {
    if (failure) {
        auto* box =
            new QMessageBox(QMessageBox::Warning, tr("Export"), *failure, QMessageBox::Ok, window);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    }
}

}  // namespace warplens
