// The whole warplens-check process, beside the compilers that it stands in for.
#include "tests/benchmarks/measure.h"

#include <QFile>
#include <QTemporaryDir>

namespace warplens {
namespace {

Finished check(const QString& name, int size) {
    return runProgram({WARPLENS_CHECKER, workload(name), "--", QString::number(size)});
}

void measureGrowth() {
    printHead({"workload", "size", "ms", "ms at a tenth", "growth", "peak MB", "its arrays, MB"});
    for (const auto& [name, size] : {std::pair{"streaming", 16'000'000},
                                     {"managed", 16'000'000},
                                     {"barriers", 4'000'000},
                                     {"divergent", 1'000'000},
                                     {"bytes", 16'000'000},
                                     {"scattered", 4'000'000},
                                     {"product", 1'600},
                                     {"launches", 10'000},
                                     {"racing", 1'000'000},
                                     {"thrust", 1'000'000}}) {
        const Finished small = check(name, size / 10);
        const Finished large = check(name, size);
        printRow({name, figure(size), figure(large.milliseconds), figure(small.milliseconds),
                  figure(large.milliseconds / small.milliseconds), figure(large.peakMegabytes),
                  figure(large.outputLines.last().toDouble() / (1 << 20))});
    }
}

void measureAgainstCompilers(const QTemporaryDir& scratch) {
    printHead({"program", "warplens, ms", "peer", "peer, ms"});
    const QString built = scratch.filePath("peer");
    if (const std::optional<double> peer = nvccTime(workload("streaming"))) {
        printRow({"streaming, 4,096", figure(check("streaming", 4096).milliseconds),
                  "nvcc, compiling only", figure(*peer)});
    }
    for (const char* name : {"host_fill", "host_product"}) {
        runProgram({"g++", "-O2", "-x", "c++", workload(name), "-o", built}, 1);
        printRow({name, figure(check(name, 0).milliseconds), "g++ -O2, running only",
                  figure(runProgram({built}).milliseconds)});
    }
}

void measureTools(const QTemporaryDir& scratch) {
    printHead({"command", "ms"});
    QStringList grading{WARPLENS_CHECKER, "--each"};
    for (int number = 0; number < 100; ++number) {
        grading << scratch.filePath(QString("%1.cu").arg(number));
        QFile::copy(workload("lone"), grading.last());
    }
    printRow({"grading 100 kernels", figure(runProgram(grading).milliseconds)});
    for (const QString format : {"png", "svg", "pdf"}) {
        printRow({"start the window, run a kernel and export it as " + format,
                  figure(runProgram({WARPLENS_WINDOW, workload("lone"), "--export",
                                     scratch.filePath("map." + format)})
                             .milliseconds)});
    }
}

}  // namespace

void measureCommandLine() {
    const QTemporaryDir scratch;
    measureGrowth();
    measureAgainstCompilers(scratch);
    measureTools(scratch);
}

}  // namespace warplens
