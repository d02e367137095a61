#include "engine/passes/ptx/parser.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

namespace warplens::ptx {
namespace {

/// In one declaration, such as `r<100>`.
constexpr uint64_t mostRegisters = 256;

struct Malformed {};

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isWordCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_$%.").find(c) != std::string_view::npos;
}

template <typename Number, typename... Base> Number numberIn(std::string_view text, Base... base) {
    Number number{};
    const char* end = std::to_address(text.end());
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number, base...);
    if (error != std::errc() || stop != end) {
        throw Malformed();
    }
    return number;
}

Term constantIn(std::string_view word) {
    const int mark =
        word.size() > 2 && word[0] == '0' ? std::tolower(static_cast<unsigned char>(word[1])) : 0;
    if (mark == 'f' || mark == 'd') {
        return {mark == 'f' ? Term::Kind::Single : Term::Kind::Double,
                {},
                numberIn<uint64_t>(word.substr(2), 16)};
    }
    if (mark != 'x' && word.find_first_of(".eE") != std::string_view::npos) {
        return {Term::Kind::Double, {}, std::bit_cast<uint64_t>(numberIn<double>(word))};
    }
    word.remove_suffix(word.ends_with('U') ? 1 : 0);
    if (mark == 'x' || mark == 'b') {
        return {Term::Kind::Integer, {}, numberIn<uint64_t>(word.substr(2), mark == 'x' ? 16 : 2)};
    }
    return {Term::Kind::Integer, {}, numberIn<uint64_t>(word, word[0] == '0' ? 8 : 10)};
}

Term negated(Term term) {
    if (term.kind == Term::Kind::Integer) {
        term.value = -term.value;
    } else if (term.kind == Term::Kind::Single || term.kind == Term::Kind::Double) {
        term.value ^= uint64_t{1} << (term.kind == Term::Kind::Single ? 31 : 63);
    } else {
        throw Malformed();
    }
    return term;
}

class Parser {
public:
    explicit Parser(std::string_view text) : rest(text) {}

    std::vector<Statement> statements() {
        std::vector<Statement> all;
        size_t depth = 0;
        while (skipSpace(), !rest.empty()) {
            if (take("{")) {
                ++depth;
                all.push_back({Statement::Kind::Open});
            } else if (depth != 0 && take("}")) {
                --depth;
                all.push_back({Statement::Kind::Close});
            } else if (!take(";")) {
                all.push_back(rest.starts_with('.') ? declaration() : instruction());
            }
        }
        if (depth != 0) {
            throw Malformed();
        }
        return all;
    }

private:
    void skipSpace() {
        while (!rest.empty()) {
            if (rest.starts_with("//") || rest.starts_with("/*")) {
                const std::string_view end = rest[1] == '/' ? "\n" : "*/";
                const size_t place = rest.find(end, 2);
                rest.remove_prefix(place == std::string_view::npos ? rest.size()
                                                                   : place + end.size());
            } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
                rest.remove_prefix(1);
            } else {
                return;
            }
        }
    }

    bool take(std::string_view mark) {
        skipSpace();
        const bool found = rest.starts_with(mark);
        rest.remove_prefix(found ? mark.size() : 0);
        return found;
    }

    void expect(std::string_view mark) {
        if (!take(mark)) {
            throw Malformed();
        }
    }

    std::string_view word() {
        constexpr std::string_view uniqueNumber = "${:uid}";
        skipSpace();
        size_t length = 0;
        while (length < rest.size()) {
            const std::string_view ahead = rest.substr(length);
            const bool signsExponent = length != 0 && isDigit(rest[0]) && !rest.starts_with("0x") &&
                                       (ahead[0] == '-' || ahead[0] == '+') &&
                                       (rest[length - 1] == 'e' || rest[length - 1] == 'E');
            if (ahead.starts_with(uniqueNumber)) {
                length += uniqueNumber.size();
            } else if (ahead.starts_with("::")) {
                length += 2;
            } else if (isWordCharacter(ahead[0]) || signsExponent) {
                ++length;
            } else {
                break;
            }
        }
        if (length == 0) {
            throw Malformed();
        }
        const std::string_view found = rest.substr(0, length);
        rest.remove_prefix(length);
        return found;
    }

    Term term() {
        const bool isInverted = take("!");
        const bool isNegative = take("-");
        const std::string_view text = word();
        Term result;
        if (isDigit(text[0])) {
            result = constantIn(text);
        } else if (text.size() > 1 && text[0] == '$' && isDigit(text[1])) {
            result = {Term::Kind::Argument, {}, numberIn<uint64_t>(text.substr(1), 10)};
        } else {
            result.name = text;
        }
        result.isInverted = isInverted;
        return isNegative ? negated(result) : result;
    }

    std::vector<Term> terms(std::string_view separator) {
        std::vector<Term> all{term()};
        while (take(separator)) {
            all.push_back(term());
        }
        return all;
    }

    Operand operand() {
        Operand result;
        if (take("{")) {
            result = {Operand::Kind::Vector, terms(",")};
            expect("}");
        } else if (take("[")) {
            result = {Operand::Kind::Address, terms("+")};
            expect("]");
        } else {
            result.terms = terms("|");
        }
        return result;
    }

    Statement declaration() {
        Statement statement{Statement::Kind::Declaration};
        while (take(".")) {
            statement.name.append(statement.name.empty() ? "" : ".").append(word());
        }
        const auto declare = [&](std::string name) {
            statement.operands.push_back({{}, {{Term::Kind::Name, std::move(name)}}});
        };
        do {
            const std::string name(word());
            if (!take("<")) {
                declare(name);
                continue;
            }
            const auto count = numberIn<uint64_t>(word(), 10);
            expect(">");
            if (statement.operands.size() + std::min(count, mostRegisters + 1) > mostRegisters) {
                throw Malformed();
            }
            for (uint64_t number = 0; number < count; ++number) {
                declare(name + std::to_string(number));
            }
        } while (take(","));
        expect(";");
        return statement;
    }

    Statement instruction() {
        Statement statement;
        if (take("@")) {
            statement.guard = term();
        }
        statement.name = word();
        if (!statement.guard && take(":")) {
            statement.kind = Statement::Kind::Label;
        } else if (!take(";")) {
            do {
                statement.operands.push_back(operand());
            } while (take(","));
            expect(";");
        }
        return statement;
    }

    std::string_view rest;
};

}  // namespace

std::optional<std::vector<Statement>> parse(std::string_view text) {
    try {
        return Parser(text).statements();
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

}  // namespace warplens::ptx
