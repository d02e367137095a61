#include "tests/benchmarks/measure.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QLoggingCategory>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTemporaryFile>
#include <algorithm>
#include <cstdio>
#include <stdexcept>

namespace warplens {

double medianTime(int runs, const std::function<void(int)>& action) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        QElapsedTimer timer;
        timer.start();
        action(run);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

Finished runProgram(const QStringList& words, int runs) {
    Finished finished;
    QTemporaryFile peak;
    peak.open();
    finished.milliseconds = medianTime(runs, [&](int /*run*/) {
        QProcess process;
        process.start("time", QStringList{"-q", "-f", "%M", "-o", peak.fileName()} + words);
        if (!process.waitForFinished(-1) || process.exitCode() > 1) {
            throw std::runtime_error(words.join(' ').toStdString() + " failed:\n" +
                                     process.readAllStandardError().toStdString());
        }
        finished.outputLines = QString(process.readAllStandardOutput()).trimmed().split('\n');
    });
    finished.peakMegabytes = peak.readAll().trimmed().toDouble() / 1024;
    return finished;
}

std::optional<double> nvccTime(const QString& source) {
    if (QStandardPaths::findExecutable("nvcc").isEmpty()) {
        return std::nullopt;
    }
    const QTemporaryDir scratch;
    return runProgram({"nvcc", source, "-o", scratch.filePath("program")}).milliseconds;
}

QString workload(const QString& name) {
    return WARPLENS_WORKLOADS "/" + name + ".cu";
}

QString figure(double number) {
    return number >= 100 ? QLocale(QLocale::English).toString(qRound64(number))
                         : QString::number(number, 'g', 3);
}

void printRow(const QStringList& cells) {
    std::printf("| %s |\n", qUtf8Printable(cells.join(" | ")));
    std::fflush(stdout);
}

void printHead(const QStringList& titles) {
    std::puts("");
    printRow(titles);
    printRow(QStringList(titles.size(), "---"));
}

}  // namespace warplens

int main(int count, char** arguments) {
    // The offscreen platform would put a warning between the rows at every change of layout.
    QLoggingCategory::setFilterRules("default.warning=false");
    const QApplication application(count, arguments);
    const QString part = QApplication::arguments().value(1);
    try {
        if (part != "window") {
            warplens::measureCommandLine();
        }
        if (part != "command-line") {
            warplens::measureWindow();
        }
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return 1;
    }
}
