// Whatever the loader lets through is shown in a real window, since the views trust it.
#include "gui/state/recording.h"
#include "gui/window/main_window.h"
#include "tests/fuzz/fuzzer.h"

#include <QApplication>
#include <QDir>
#include <QLoggingCategory>
#include <QTabWidget>
#include <QTemporaryFile>

namespace warplens {
namespace {

MainWindow& window() {
    static int count = 1;
    static std::array<char*, 2> words{const_cast<char*>("fuzz")};
    // Never destroyed, since the fuzzer ends the process where it stands.
    static MainWindow* const only = [] {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        QLoggingCategory::setFilterRules("default.warning=false");
        new QApplication(count, words.data());
        auto* made = new MainWindow("no-engine");
        made->show();
        return made;
    }();
    return *only;
}

void lookAtEverything(Workbench& bench) {
    const std::shared_ptr<const Report> report = bench.result().report;
    for (size_t place = 0; place < std::min<size_t>(report->findings.size(), 2); ++place) {
        bench.selection().selectFinding(*report, place);
    }
    for (QTabWidget* tabs : window().findChildren<QTabWidget*>()) {
        for (int page = 0; page < tabs->count(); ++page) {
            if (tabs->isTabVisible(page)) {
                tabs->setCurrentIndex(page);
                tabs->currentWidget()->grab();
            }
        }
    }
    QCoreApplication::processEvents();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

}  // namespace

void fuzz(std::string_view input) {
    Workbench& bench = window().workbench();
    static QTemporaryFile file(QDir::temp().filePath("XXXXXX.wlrun"));
    require(file.open() && file.resize(0) && file.write(input.data(), input.size()) >= 0,
            "the input can be written");
    file.close();
    if (!Recording().load(file.fileName()) && !bench.open(file.fileName())) {
        lookAtEverything(bench);
    }
}

}  // namespace warplens
