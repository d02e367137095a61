#include "gui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QScreen>

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("warplens");
    QApplication::setApplicationVersion(WARPLENS_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "See which CUDA thread touches which element."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", QApplication::translate("main", "A kernel, a whole CUDA program or a saved run."),
        "[FILE]");
    parser.process(application);

    warplens::MainWindow window(QApplication::applicationDirPath() + "/warplens-check",
                                parser.positionalArguments().value(0));
    const QSize screen = window.screen()->availableSize();
    window.resize(window.size().expandedTo(screen * 0.85).boundedTo(screen));
    window.show();
    return QApplication::exec();
}
