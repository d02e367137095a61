#include "engine/cli/terminal_text.h"

#include <utility>

namespace warplens {
namespace {

/// In UTF-8 the control characters U+0080 to U+009F begin with it.
constexpr char controlLead = '\xc2';

/// The bytes of the control character that `text` starts with; 0 for none.
size_t controlLength(std::string_view text) {
    const auto byte = [&](size_t place) { return static_cast<unsigned char>(text[place]); };
    if (byte(0) < ' ' || byte(0) == 0x7f) {
        return 1;
    }
    return text[0] == controlLead && text.size() > 1 && byte(1) < 0xa0 ? 2 : 0;
}

/// How far `text` agrees with a colour's escape sequence, without its closing 'm'.
size_t colourLength(std::string_view text) {
    constexpr size_t longest = 40;
    if (!text.starts_with("\x1b[")) {
        return text.starts_with('\x1b') ? 1 : 0;
    }
    const std::string_view start = text.substr(0, longest);
    return std::min(start.find_first_not_of("0123456789;", 2), start.size());
}

}  // namespace

std::string printable(std::string_view text) {
    std::string plain(text);
    for (size_t place = 0; place < text.size(); ++place) {
        const size_t length = controlLength(text.substr(place));
        plain.replace(place, length, length, ' ');
    }
    return plain;
}

std::string TerminalText::pass(std::string_view piece) {
    const std::string whole = std::exchange(held, {}).append(piece);
    std::string shown;
    for (std::string_view rest = whole; !rest.empty();) {
        const size_t colour = colourLength(rest);
        if (colour == rest.size() || (rest.size() == 1 && rest[0] == controlLead)) {
            held = rest;
            break;
        }
        size_t length = 1;
        if (colour > 1 && rest[colour] == 'm') {
            hasColoured = true;
            length = colour + 1;
            shown += rest.substr(0, length);
        } else if (controlLength(rest) == 0 ||
                   std::string_view("\n\r\t\b").find(rest[0]) != std::string_view::npos) {
            shown += rest[0];
        } else {
            length = controlLength(rest);
            shown += ' ';
        }
        rest.remove_prefix(length);
    }
    return shown;
}

std::string TerminalText::finish() {
    return printable(std::exchange(held, {})) +
           (std::exchange(hasColoured, false) ? "\x1b[0m" : "");
}

}  // namespace warplens
