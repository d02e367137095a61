#include "engine/cli/terminal_text.h"

#include <gtest/gtest.h>

namespace warplens {
namespace {

TEST(TerminalText, PassesTextAndColoursAloneHoweverItIsCut) {
    const std::string output = "\x1b[1;32mé£\tok\r\n\x1b]0;title\a\x1b[2J\xc2\x9b"
                               "6n\x1b[";
    for (size_t cut = 0; cut <= output.size(); ++cut) {
        TerminalText terminal;
        std::string shown = terminal.pass(output.substr(0, cut));
        shown += terminal.pass(output.substr(cut));
        shown += terminal.finish();
        EXPECT_EQ(shown, "\x1b[1;32mé£\tok\r\n ]0;title  [2J 6n [\x1b[0m") << cut;
    }
}

TEST(TerminalText, KeepsAQuotedLineAsLong) {
    EXPECT_EQ(printable("a\x1b\xc2\x9b£\n"), "a   £ ");
}

}  // namespace
}  // namespace warplens
