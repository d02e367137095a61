#include "engine/frontend/character_repair.h"

#include "engine/frontend/dashes.h"
#include "engine/frontend/tokens.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Unicode.h>

#include <algorithm>
#include <array>
#include <optional>

namespace warplens {

namespace {

constexpr std::string_view unusualSpaceNote = "Unusual spaces are read as plain ones";
constexpr std::string_view invisibleNote = "Invisible characters are ignored";
constexpr std::string_view quoteNote = "Typographic quotes are read as straight ones";
constexpr std::string_view dashNote = "Typographic dashes are read as minus signs";
constexpr std::string_view symbolNote = "Typographic symbols are read as their keyboard forms";
constexpr std::string_view entityNote = "HTML escapes such as &lt; are read as their characters";

constexpr std::string_view escaped = "Markdown's backslashes, as in \\_ and \\*, are ignored";

struct Lookalikes {
    std::u32string_view characters;
    std::string_view plain;
    std::string_view description;
};

constexpr auto lookalikes = std::to_array<Lookalikes>({
    {U"\u00A0\u0085\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A"
     U"\u2028\u2029\u202F\u205F\u2800\u3000\u3164\uFFA0",
     " ", unusualSpaceNote},
    {U"\u001A\u034F\uFE0E\uFE0F\uFFFC", "", invisibleNote},
    {U"\u201C\u201D\u201E\u201F\u2033\u00AB\u00BB\uFF02", "\"", quoteNote},
    {U"\u2018\u2019\u201A\u201B\u2032\u00B4\uFF07", "'", quoteNote},
    {U"\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uFE63", "-", dashNote},
    {U"\u00D7\u2217", "*", symbolNote},
    {U"\u037E", ";", symbolNote},
    {U"\u2026", "...", symbolNote},
    {U"\u2260", "!=", symbolNote},
    {U"\u2264", "<=", symbolNote},
    {U"\u2265", ">=", symbolNote},
    {U"\uFB00", "ff", symbolNote},
    {U"\uFB01", "fi", symbolNote},
    {U"\uFB02", "fl", symbolNote},
    {U"\uFB03", "ffi", symbolNote},
    {U"\uFB04", "ffl", symbolNote},
});

constexpr auto entities = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}, {"&quot;", "\""}, {"&nbsp;", " "}});

/// Guillemets are quotes, except beside the third bracket of a launch.
constexpr auto launchBrackets = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\u00AB<", "<<<"}, {"<\u00AB", "<<<"}, {"\u00BB>", ">>>"}, {">\u00BB", ">>>"}});

/// Bytes from 0x91 on, which the Windows code pages for Latin and Cyrillic use alike.
constexpr std::u32string_view windowsPunctuation = U"\u2018\u2019\u201C\u201D\u2022\u2013\u2014";

struct Replacement {
    size_t length;
    std::string plain;
    std::string_view description;
};

/// The character at `offset` and its length in bytes.
std::pair<char32_t, size_t> decode(std::string_view text, size_t offset) {
    const auto* start = reinterpret_cast<const llvm::UTF8*>(text.data() + offset);
    const llvm::UTF8* next = start;
    llvm::UTF32 character = 0;
    if (llvm::convertUTF8Sequence(&next, start + (text.size() - offset), &character,
                                  llvm::strictConversion) == llvm::conversionOK) {
        return {character, next - start};
    }
    const size_t index = *start - 0x91U;
    if (index < windowsPunctuation.size()) {
        return {windowsPunctuation[index], 1};
    }
    return {*start == 0xA0 ? U'\u00A0' : U'\uFFFD', 1};
}

/// `&lt;` is also valid C++, where something has that name.
bool namesAnEntity(std::string_view text) {
    const std::vector<Token> tokens = codeTokens(text);
    for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string escape = "&" + std::string(tokens[i].text) + ";";
        if (textAt(tokens, i - 1) != "&" &&
            std::ranges::any_of(entities, [&](const auto& row) { return row.first == escape; })) {
            return true;
        }
    }
    return false;
}

class CharacterRepair {
public:
    CharacterRepair(std::string_view source, std::vector<Adjustment>& found)
        : text(source), adjustments(found),
          escapedAsHtml(text.find("&lt;") != std::string_view::npos &&
                        text.find('<') == std::string_view::npos),
          mayBePartlyEscaped(!namesAnEntity(text)) {}

    std::string run() {
        while (offset < text.size()) {
            step();
        }
        pad();
        return std::move(result);
    }

private:
    void step() {
        const size_t end = std::max(commentEnd(text, offset), literalEnd(text, offset));
        if (end > offset) {
            pad();
            copyUpTo(end);
            return;
        }
        std::optional<Replacement> replacement = replacementAt(offset);
        if (!replacement) {
            const char c = text[offset];
            if (std::string_view(" \t\r\n;,)]{}\\\"'").find(c) != std::string_view::npos) {
                pad();
            }
            copyUpTo(offset + decode(text, offset).second);
            if (c == '"' || c == '\'') {
                closeLiteral(c);
            }
            return;
        }
        if (replacement->description == dashNote && replacement->length > 1 &&
            standsForDecrement(result, text.substr(offset), replacement->length)) {
            replacement->plain = "--";
        }
        const bool opensLiteral = replacement->plain == "\"" || replacement->plain == "'";
        if (opensLiteral) {
            // No padding may fall between the quotes.
            result.resize(offset + replacement->length - 1, ' ');
        }
        apply(*replacement);
        if (opensLiteral) {
            closeLiteral(replacement->plain[0]);
        }
    }

    /// Copies a literal up to its closing quote, plain or not, where the line has one.
    void closeLiteral(char plain) {
        const size_t end = lineEnd(text, offset);
        for (size_t i = offset; i < end; i += text[i] == '\\' ? 2 : 1) {
            if (text[i] == plain) {
                copyUpTo(i + 1);
                return;
            }
            const std::optional<Replacement> closer = replacementAt(i);
            if (closer && closer->plain == std::string(1, plain)) {
                copyUpTo(i);
                apply(*closer);
                return;
            }
            i += text[i] == '\\' ? 0 : decode(text, i).second - 1;
        }
    }

    [[nodiscard]] std::optional<Replacement> replacementAt(size_t place) const {
        const std::string_view rest = text.substr(place);
        for (const auto& [escape, plain] : entities) {
            if (rest.starts_with(escape) &&
                (escapedAsHtml || (mayBePartlyEscaped && lineEnd(rest, 0) > escape.size()))) {
                return Replacement{escape.size(), std::string(plain), entityNote};
            }
        }
        for (const auto& [written, plain] : launchBrackets) {
            if (rest.starts_with(written)) {
                return Replacement{written.size(), std::string(plain), symbolNote};
            }
        }
        if (rest.starts_with('\\') && rest.find_first_of("_*#[]<>&|", 1) == 1) {
            return Replacement{2, std::string(1, rest[1]), escaped};
        }
        if (text[place] >= ' ' && text[place] <= '~') {
            return std::nullopt;
        }
        const auto [character, length] = decode(text, place);
        for (const Lookalikes& row : lookalikes) {
            if (row.characters.find(character) != std::u32string_view::npos) {
                return Replacement{length, std::string(row.plain), row.description};
            }
        }
        if (llvm::sys::unicode::isFormatting(static_cast<int>(character))) {
            return Replacement{length, "", invisibleNote};
        }
        // The full-width forms, which Chinese and Japanese keyboards give.
        if (character >= U'\uFF01' && character <= U'\uFF5E') {
            return Replacement{length, std::string(1, '!' + (character - U'\uFF01')), symbolNote};
        }
        return std::nullopt;
    }

    void apply(const Replacement& replacement) {
        // Every compiler takes a byte order mark at the start.
        if (offset > 0 || !replacement.plain.empty()) {
            line += lineOf(text.substr(counted), offset - counted) - 1;
            counted = offset;
            adjustments.push_back({"", line, std::string(replacement.description)});
        }
        result += replacement.plain;
        offset += replacement.length;
        if (replacement.plain == " ") {
            pad();
        }
    }

    void copyUpTo(size_t end) {
        result += text.substr(offset, end - offset);
        offset = end;
    }

    /// Plain characters are shorter. The bytes they owe wait for a place where spaces split no
    /// name, number or operator.
    void pad() { result.resize(offset, ' '); }

    std::string_view text;
    std::vector<Adjustment>& adjustments;
    bool escapedAsHtml;
    bool mayBePartlyEscaped;
    size_t offset = 0;
    std::string result;
    /// The line of the offset `counted`.
    uint32_t line = 1;
    size_t counted = 0;
};

}  // namespace

std::string repairCharacters(std::string_view text, std::vector<Adjustment>& adjustments) {
    return CharacterRepair(text, adjustments).run();
}

}  // namespace warplens
