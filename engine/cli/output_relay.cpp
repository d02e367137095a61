#include "engine/cli/output_relay.h"

#include "engine/sandbox/child.h"

#include <cstring>
#include <sys/stat.h>
#include <unistd.h>

namespace warplens {
namespace {

/// Whether the report, which goes to stderr, will follow what is written to this stream.
bool leadsToReport(int stream) {
    struct stat own{};
    struct stat report{};
    return fstat(stream, &own) == 0 && fstat(STDERR_FILENO, &report) == 0 &&
           own.st_dev == report.st_dev && own.st_ino == report.st_ino;
}

}  // namespace

OutputRelay::~OutputRelay() {
    writeAll(STDOUT_FILENO, terminals[0].finish());
    writeAll(STDERR_FILENO, terminals[1].finish() + (endsWithinLine ? "\n" : ""));
}

void OutputRelay::pass(const Output& output) {
    const int stream = output.isError ? STDERR_FILENO : STDOUT_FILENO;
    if (!output.text.empty() && leadsToReport(stream)) {
        endsWithinLine = output.text.back() != '\n';
    }
    TerminalText& terminal = terminals[stream - STDOUT_FILENO];
    if (!writeAll(stream, isatty(stream) != 0 ? terminal.pass(output.text) : output.text)) {
        problem =
            std::string("The program's output could not be written: ") + std::strerror(errno) + ".";
    }
}

}  // namespace warplens
