// Passes a program's output on to this process's stdout and stderr: byte for byte, or as plain
// text where that is a terminal.
#pragma once

#include "engine/cli/terminal_text.h"
#include "engine/model/model.h"

#include <array>

namespace warplens {

class OutputRelay {
public:
    OutputRelay() = default;
    OutputRelay(const OutputRelay&) = delete;
    OutputRelay& operator=(const OutputRelay&) = delete;
    ~OutputRelay();

    void pass(const Output& output);
    /// Why the output could not be written, once that has happened.
    [[nodiscard]] const std::optional<std::string>& failure() const { return problem; }

private:
    /// The report that follows is to start on a line of its own.
    bool endsWithinLine = false;
    /// Of stdout and of stderr.
    std::array<TerminalText, 2> terminals;
    std::optional<std::string> problem;
};

}  // namespace warplens
