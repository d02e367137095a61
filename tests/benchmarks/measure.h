// Timing, and printing the figures as Markdown tables.
#pragma once

#include <QStringList>
#include <functional>
#include <optional>

namespace warplens {

/// In milliseconds. `action` is given the number of its run.
double medianTime(int runs, const std::function<void(int)>& action);

struct Finished {
    double milliseconds = 0;
    double peakMegabytes = 0;
    QStringList outputLines;
};

/// The run of median time. Throws where the program cannot start, or ends with a status above 1.
Finished runProgram(const QStringList& words, int runs = 3);

/// Of compiling a program; empty where there is no nvcc.
std::optional<double> nvccTime(const QString& source);

QString workload(const QString& name);
/// To three digits, or whole.
QString figure(double number);
void printHead(const QStringList& titles);
void printRow(const QStringList& cells);

void measureCommandLine();
void measureWindow();

}  // namespace warplens
