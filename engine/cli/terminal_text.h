// No text from a source or a program may steer the terminal.
#pragma once

#include <string>
#include <string_view>

namespace warplens {

/// With a space for each byte of a control character.
std::string printable(std::string_view text);

/// A program's output, piece by piece. Line ends, tabs, backspaces and colours pass.
class TerminalText {
public:
    std::string pass(std::string_view piece);
    /// What was held back, and the end of any colour.
    std::string finish();

private:
    std::string held;
    bool hasColoured = false;
};

}  // namespace warplens
