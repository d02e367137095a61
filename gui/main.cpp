#include "gui/export/batch_export.h"
#include "gui/state/recovery.h"
#include "gui/window/main_window.h"
#include "gui/window/recovery_strip.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QLoggingCategory>
#include <QRegularExpression>
#include <QScreen>
#include <QTextStream>
#include <span>

namespace {

QString translated(const char* text) {
    return QApplication::translate("main", text);
}

/// Qt has to know this before it starts, and so before it reads the arguments.
bool needsNoDisplay(std::span<char*> arguments) {
    return std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument == "--export" || argument.starts_with("--export=") ||
               argument == "--help" || argument == "-h" || argument == "--version";
    });
}

/// The tarball brings its own.
void addBundledFonts() {
    const QDir folder(QApplication::applicationDirPath() + "/../share/warplens/fonts");
    for (const QFileInfo& font : folder.entryInfoList(QDir::Files)) {
        QFontDatabase::addApplicationFont(font.filePath());
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (needsNoDisplay({argv, argv + argc})) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        qunsetenv("QT_QPA_PLATFORMTHEME");
        // That platform warns of each thing that only a real screen can do.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
    const QApplication application(argc, argv);
    QApplication::setApplicationName("warplens");
    QApplication::setApplicationVersion(WARPLENS_VERSION);

    addBundledFonts();

    QCommandLineParser parser;
    parser.setApplicationDescription(translated("See which CUDA thread touches which element."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE",
        translated("A kernel, a whole CUDA program, a saved run, a lesson or a folder of lessons."),
        "[FILE]");
    parser.addOptions({
        {"export", translated("Open no window, and write a .png, .svg, .pdf or .csv file."), "OUT"},
        {"view", translated("The view to export; the map by default."), "NAME"},
        {"array", translated("Export this whole array."), "NAME"},
        {"launch", translated("The launch to export, counted from 1."), "N"},
        {"size", translated("The exported view's size, such as 960x540."), "WxH"},
    });
    parser.process(application);

    const QString engine = QApplication::applicationDirPath() + "/warplens-check";
    const QString file = parser.positionalArguments().value(0);
    if (!parser.optionNames().isEmpty()) {
        const warplens::BatchExport job{file,
                                        parser.value("export"),
                                        parser.value("view"),
                                        parser.value("array"),
                                        parser.value("launch"),
                                        parser.value("size")};
        std::optional<QString> failure = translated("These options go with --export.");
        if (parser.isSet("export")) {
            warplens::MainWindow window(engine);
            failure = job.run(window);
        }
        if (failure) {
            static const QRegularExpression control(R"(\p{Cc})");
            QTextStream(stderr) << "warplens: " << failure->replace(control, " ") << '\n';
        }
        return failure ? 1 : 0;
    }

    warplens::MainWindow window(engine, file);
    const QSize screen = window.screen()->availableSize();
    window.resize(window.size().expandedTo(screen * 0.85).boundedTo(screen));
    window.remember();
    window.findChild<warplens::RecoveryStrip*>()->start(warplens::Recovery::usualFolder());
    window.show();
    return QApplication::exec();
}
