#include "gui/export/batch_export.h"

#include "gui/arrays/array_shelf.h"
#include "gui/export/csv_writer.h"
#include "gui/export/view_picture.h"
#include "gui/export/views.h"
#include "gui/fixes/fix_finder.h"
#include "gui/window/main_window.h"

#include <QEventLoop>
#include <QFileInfo>
#include <QRegularExpression>

namespace warplens {
namespace {

constexpr int shortestSide = 200;

void settle(const Workbench& workbench) {
    QEventLoop loop;
    whenSettled(workbench, &loop, [&] { loop.quit(); });
    loop.exec();
}

/// Or the cards would be pictured while they still say that a fix is being tried.
void awaitFixes(const QWidget& view) {
    if (const auto* fixes = view.findChild<FixFinder*>()) {
        QEventLoop loop;
        QObject::connect(fixes, &FixFinder::changed, &loop, &QEventLoop::quit);
        while (!fixes->isDone()) {
            loop.exec();
        }
    }
}

}  // namespace

std::optional<QString> BatchExport::run(MainWindow& window) const {
    const QString format = QFileInfo(out).suffix().toLower();
    if (format != "csv" && !ViewPicture::formats().contains(format)) {
        return tr("The name %1 has to end in .png, .svg, .pdf or .csv.").arg(out);
    }
    const auto sides = QRegularExpression(R"(^(\d+)x(\d+)$)").match(size);
    const QSize wanted(sides.captured(1).toInt(), sides.captured(2).toInt());
    if (!size.isEmpty() && (std::min(wanted.width(), wanted.height()) < shortestSide ||
                            std::max(wanted.width(), wanted.height()) > ViewPicture::longestSide)) {
        return tr("--size takes a width and a height from %1 to %2, as in 960x540.")
            .arg(shortestSide)
            .arg(ViewPicture::longestSide);
    }
    if (auto failure = runSource(window)) {
        return failure;
    }
    if (format != "csv" && array.isEmpty()) {
        return writeView(window, wanted);
    }

    const Workbench& workbench = window.workbench();
    const std::shared_ptr<const Scene> scene = workbench.result().scene;
    const std::vector<uint32_t> places =
        scene ? scene->placesSeenFrom(workbench.focus().block()) : std::vector<uint32_t>();
    QStringList names;
    for (const uint32_t place : places) {
        names << QString::fromStdString(scene->array(place).name);
    }
    if (!names.contains(array)) {
        return names.isEmpty() ? tr("No launch with an array ran.")
                               : tr("--array has to name one of: %1.").arg(names.join(", "));
    }
    const uint32_t place = places[names.indexOf(array)];
    ArrayShelf& shelf = *window.findChild<ArrayShelf*>();
    if (format != "csv") {
        shelf.open(place);
        return writeView(window, wanted);
    }
    QEventLoop loop;
    std::optional<QString> failure;
    new CsvWriter(workbench, shelf, place, out, [&](std::optional<QString> problem) {
        failure = std::move(problem);
        loop.quit();
    });
    loop.exec();
    return failure;
}

std::optional<QString> BatchExport::runSource(MainWindow& window) const {
    Workbench& workbench = window.workbench();
    if (file.isEmpty()) {
        return tr("--export needs a file to run.");
    }
    window.show();
    if (auto failure = workbench.open(file)) {
        return tr("%1 cannot be opened: %2").arg(file, *failure);
    }
    workbench.hide(Hidden::Nothing);
    settle(workbench);
    const std::shared_ptr<const Report> report = workbench.result().report;
    if (!report || workbench.result().stale) {
        QStringList reasons{tr("%1 does not run.").arg(file)};
        if (report && !report->findings.empty()) {
            const Finding& first = report->findings.front();
            const QString message = QString::fromStdString(first.message);
            reasons << (first.line != 0 ? tr("Line %1: %2").arg(first.line).arg(message) : message);
        } else if (report) {
            reasons << QString::fromStdString(report->reason);
        }
        return reasons.join(' ');
    }
    if (!launch.isEmpty()) {
        const uint32_t number = launch.toUInt();
        if (number == 0 || number > report->launchCount) {
            return tr("--launch counts from 1, and the run has %1.").arg(report->launchCount);
        }
        workbench.selection().showLaunch(*report, number - 1);
        settle(workbench);
    }
    return std::nullopt;
}

std::optional<QString> BatchExport::writeView(MainWindow& window, QSize wanted) const {
    Workbench& workbench = window.workbench();
    const QString usual = array.isEmpty() ? "map" : "arrays";
    const QString name = view.isEmpty() ? usual : view;
    workbench.showView(name);
    const std::vector<NamedView> views = viewsOf(window);
    const auto chosen = std::ranges::find(views, name, &NamedView::name);
    if (chosen == views.end()) {
        QStringList names;
        for (const NamedView& offered : views) {
            names << offered.name;
        }
        return tr("This run has no view %1. It has: %2.").arg(name, names.join(", "));
    }
    const Scene* scene = workbench.result().scene.get();
    if (name == "map" && (scene == nullptr || scene->drawnThreads() == 0)) {
        return tr("No kernel ran, so there is no map. --view findings may say why.");
    }
    if (!size.isEmpty()) {
        chosen->widget->setFixedSize(wanted);
    }
    awaitFixes(*chosen->widget);
    settle(workbench);
    return ViewPicture::save(*chosen->widget, out);
}

}  // namespace warplens
