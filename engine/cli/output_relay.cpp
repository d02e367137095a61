#include "engine/cli/output_relay.h"

#include "engine/sandbox/child.h"

#include <cstring>
#include <unistd.h>

namespace warplens {

OutputRelay::~OutputRelay() {
    writeAll(STDOUT_FILENO, terminals[0].finish());
    writeAll(STDERR_FILENO, terminals[1].finish() + (endsWithinLine ? "\n" : ""));
}

void OutputRelay::pass(const Output& output) {
    const int stream = output.isError ? STDERR_FILENO : STDOUT_FILENO;
    // The report goes to stderr.
    if (!output.text.empty() && leadToOnePlace(stream, STDERR_FILENO)) {
        endsWithinLine = output.text.back() != '\n';
    }
    TerminalText& terminal = terminals[stream - STDOUT_FILENO];
    if (!writeAll(stream, isatty(stream) != 0 ? terminal.pass(output.text) : output.text)) {
        problem =
            std::string("The program's output could not be written: ") + std::strerror(errno) + ".";
    }
}

}  // namespace warplens
