#include "engine/model/expression.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace warplens {
namespace {

using Real = long double;

/// It also bounds how deep the parser goes.
constexpr size_t longestFormula = 2000;

int64_t bitsOf(Number number) {
    if (!number.isWhole || !(std::abs(number.value) < 0x1p63L)) {
        throw BadFormula("indices, %, shifts and bit operations take whole numbers");
    }
    return static_cast<int64_t>(number.value);
}

Number whole(auto value) {
    return {static_cast<Real>(value), true};
}

Number mixed(Real value, Number a, Number b) {
    return {value, a.isWhole && b.isWhole};
}

Number quotient(Number a, Number b) {
    if (!a.isWhole || !b.isWhole) {
        return {a.value / b.value, false};
    }
    if (b.value == 0) {
        throw BadFormula("it divides by zero");
    }
    return whole(std::trunc(a.value / b.value));
}

using Combine = Number (*)(Number, Number);

struct Operator {
    std::string_view sign;
    int rank;
    Combine apply;
};

template <typename Apply> struct Function {
    std::string_view name;
    Apply apply;
};

/// Null where the table has no such function.
template <typename Apply, size_t count>
Apply lookUp(const std::array<Function<Apply>, count>& table, std::string_view name) {
    const auto* found = std::ranges::find(table, name, &Function<Apply>::name);
    return found == table.end() ? nullptr : found->apply;
}

/// Longer signs come before those that they begin with.
// clang-format off
constexpr auto operators = std::to_array<Operator>({
    {"||", 1, [](Number, Number b) { return whole(b.value != 0); }},
    {"&&", 2, [](Number, Number b) { return whole(b.value != 0); }},
    {"|", 3, [](Number a, Number b) { return whole(bitsOf(a) | bitsOf(b)); }},
    {"^", 4, [](Number a, Number b) { return whole(bitsOf(a) ^ bitsOf(b)); }},
    {"&", 5, [](Number a, Number b) { return whole(bitsOf(a) & bitsOf(b)); }},
    {"==", 6, [](Number a, Number b) { return whole(a.value == b.value); }},
    {"!=", 6, [](Number a, Number b) { return whole(a.value != b.value); }},
    {"<<", 8, [](Number a, Number b) { return whole(std::ldexp(a.value, bitsOf(b) & 63)); }},
    {">>", 8, [](Number a, Number b) { return whole(bitsOf(a) >> (bitsOf(b) & 63)); }},
    {"<=", 7, [](Number a, Number b) { return whole(a.value <= b.value); }},
    {">=", 7, [](Number a, Number b) { return whole(a.value >= b.value); }},
    {"<", 7, [](Number a, Number b) { return whole(a.value < b.value); }},
    {">", 7, [](Number a, Number b) { return whole(a.value > b.value); }},
    {"+", 9, [](Number a, Number b) { return mixed(a.value + b.value, a, b); }},
    {"-", 9, [](Number a, Number b) { return mixed(a.value - b.value, a, b); }},
    {"*", 10, [](Number a, Number b) { return mixed(a.value * b.value, a, b); }},
    {"/", 10, quotient},
    {"%", 10, [](Number a, Number b) { return whole(a.value - bitsOf(quotient(a, b)) * b.value); }},
});

constexpr auto pairFunctions = std::to_array<Function<Combine>>({
    {"sum", [](Number a, Number b) { return mixed(a.value + b.value, a, b); }},
    {"min", [](Number a, Number b) { return mixed(std::min(a.value, b.value), a, b); }},
    {"max", [](Number a, Number b) { return mixed(std::max(a.value, b.value), a, b); }},
    {"pow", [](Number a, Number b) { return Number{std::pow(a.value, b.value), false}; }},
});

constexpr auto functions = std::to_array<Function<Number (*)(Number)>>({
    {"abs", [](Number a) { return Number{std::abs(a.value), a.isWhole}; }},
    {"int", [](Number a) { return whole(std::trunc(a.value)); }},
    {"float", [](Number a) { return Number{a.value, false}; }},
    {"floor", [](Number a) { return whole(std::floor(a.value)); }},
    {"ceil", [](Number a) { return whole(std::ceil(a.value)); }},
    {"round", [](Number a) { return whole(std::round(a.value)); }},
    {"sqrt", [](Number a) { return Number{std::sqrt(a.value), false}; }},
    {"exp", [](Number a) { return Number{std::exp(a.value), false}; }},
    {"log", [](Number a) { return Number{std::log(a.value), false}; }},
    {"sin", [](Number a) { return Number{std::sin(a.value), false}; }},
    {"cos", [](Number a) { return Number{std::cos(a.value), false}; }},
    {"tanh", [](Number a) { return Number{std::tanh(a.value), false}; }},
});
// clang-format on

uint64_t lengthOf(Names& names, const std::string& array) {
    if (const std::optional<uint64_t> length = names.length(array)) {
        return *length;
    }
    throw BadFormula("there is no array named " + array);
}

/// With no terms it is 0.
Number fold(Combine combine, int64_t count, const std::function<Number(int64_t)>& term) {
    Number result = count > 0 ? term(0) : Number();
    for (int64_t index = 1; index < count; ++index) {
        result = combine(result, term(index));
    }
    return result;
}

/// The arrays that stand without an index in `sum(a * b)`, and the element that they are at.
struct Sweep {
    std::vector<std::string> words;
    int64_t index = 0;

    [[nodiscard]] int64_t length(Names& names) const {
        std::optional<uint64_t> common;
        for (const std::string& word : words) {
            const std::optional<uint64_t> own = names.length(word);
            if (own && common && own != common) {
                throw BadFormula(word + " differs in length from the array before it");
            }
            common = own ? own : common;
        }
        if (!common) {
            throw BadFormula("sum, min and max take whole arrays, as in sum(a * b), or a counter, "
                             "as in sum(k < n, a[k] * b[k])");
        }
        return static_cast<int64_t>(*common);
    }
};

/// Of the text after a call's opening parenthesis.
bool hasOneArgument(std::string_view text) {
    int depth = 0;
    for (const char c : text) {
        if (depth == 0 && (c == ',' || c == ')')) {
            return c == ')';
        }
        depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    }
    return false;
}

class Parser {
public:
    Parser(std::string_view text, Names& known) : rest(text), names(&known) {}

    Expression all() {
        Expression result = choice();
        if (skipSpaces(); !rest.empty()) {
            fail("an operator");
        }
        return result;
    }

private:
    Expression choice() {
        Expression condition = operation(1);
        if (!take("?")) {
            return condition;
        }
        Expression yes = choice();
        expect(":");
        return [condition, yes, no = choice()] { return condition().value != 0 ? yes() : no(); };
    }

    Expression operation(int leastRank) {
        Expression left = operand();
        while (true) {
            skipSpaces();
            const auto* found = std::ranges::find_if(
                operators, [&](const Operator& known) { return rest.starts_with(known.sign); });
            if (found == operators.end() || found->rank < leastRank) {
                return left;
            }
            take(found->sign);
            left = [found, first = std::move(left), second = operation(found->rank + 1)] {
                const Number a = first();
                const bool decides = found->sign == (a.value != 0 ? "||" : "&&");
                return found->apply(a, decides ? a : second());
            };
        }
    }

    Expression operand() {
        if (take("-")) {
            return [inner = operand()] {
                const Number a = inner();
                return Number{-a.value, a.isWhole};
            };
        }
        if (take("!")) {
            return [inner = operand()] { return whole(inner().value == 0); };
        }
        if (take("+")) {
            return operand();
        }
        if (take("(")) {
            return closedBy(")");
        }
        const std::string name = word();
        if (name.empty()) {
            return [value = literal()] { return value; };
        }
        if (take("(")) {
            return call(name);
        }
        return take("[") ? element(name) : variable(name);
    }

    Number literal() {
        const char* begin = std::to_address(rest.begin());
        const char* end = std::to_address(rest.end());
        const bool isHex = rest.starts_with("0x");
        double real = 0;
        uint64_t integer = 0;
        const auto asReal = std::from_chars(begin, end, real);
        const auto asWhole =
            std::from_chars(begin + (isHex ? 2 : 0), end, integer, isHex ? 16 : 10);
        if (asReal.ec != std::errc()) {
            fail("a number or a name");
        }
        const bool isWhole = asWhole.ec == std::errc() && asWhole.ptr >= asReal.ptr;
        rest = {isWhole ? asWhole.ptr : asReal.ptr, end};
        rest.remove_prefix(std::min(rest.find_first_not_of(isWhole ? "uUlL" : "fF"), rest.size()));
        return isWhole ? whole(integer) : Number{real, false};
    }

    Expression variable(const std::string& name) {
        if (const auto counter = counters.find(name); counter != counters.end()) {
            return [value = counter->second] { return whole(*value); };
        }
        if (sweep) {
            sweep->words.push_back(name);
        }
        return [name, known = names, around = sweep] {
            if (around && known->length(name)) {
                return known->element(name, around->index, {});
            }
            if (const std::optional<Number> value = known->scalar(name)) {
                return *value;
            }
            throw BadFormula(known->length(name) ? name + " is an array, and needs an index"
                                                 : "nothing is named " + name);
        };
    }

    Expression element(const std::string& name) {
        Expression place = closedBy("]");
        if (take("[")) {
            throw BadFormula("an array takes one index, as in " + name + "[i] or " + name +
                             "[row * WIDTH + col], where WIDTH is the length of a row");
        }
        return [name, place, field = take(".") ? word() : "", known = names] {
            const int64_t index = bitsOf(place());
            if (static_cast<uint64_t>(index) >= lengthOf(*known, name)) {
                throw BadFormula("it reads " + name + "[" + std::to_string(index) +
                                 "], which is outside the array");
            }
            return known->element(name, index, field);
        };
    }

    Expression call(std::string name) {
        // C's own names, such as fmaxf and sqrtf, mean the same.
        const auto isKnown = [&] {
            return lookUp(functions, name) != nullptr || lookUp(pairFunctions, name) != nullptr ||
                   name == "len";
        };
        const std::string written = name;
        name.resize(name.size() - (!isKnown() && name.ends_with('f') ? 1 : 0));
        name.erase(0, !isKnown() && name.starts_with('f') ? 1 : 0);
        if (!isKnown()) {
            throw BadFormula("there is no function named " + written);
        }
        if (lookUp(functions, name) != nullptr) {
            return
                [apply = lookUp(functions, name), inner = closedBy(")")] { return apply(inner()); };
        }
        const std::string_view start = rest;
        const std::string first = word();
        if (name == "len") {
            expect(")");
            return [first, known = names] { return whole(lengthOf(*known, first)); };
        }
        const Combine combine = lookUp(pairFunctions, name);
        if (!first.empty() && name != "pow" && take(")")) {
            return [=, known = names, kept = std::optional<Number>()]() mutable {
                kept = kept ? kept : fold(combine, lengthOf(*known, first), [&](int64_t index) {
                    return known->element(first, index, {});
                });
                return *kept;
            };
        }
        if (name != "pow" && hasOneArgument(start)) {
            rest = start;
            return overArrays(combine);
        }
        if (!first.empty() && name != "pow" && !take("<<") && take("<")) {
            return series(combine, first);
        }
        rest = start;
        Expression one = closedBy(",");
        return [combine, one, other = closedBy(")")] { return combine(one(), other()); };
    }

    /// The rest of `sum(a * b)`.
    Expression overArrays(Combine combine) {
        const auto own = std::make_shared<Sweep>();
        const auto outer = std::exchange(sweep, own);
        const Expression term = closedBy(")");
        sweep = outer;
        return [=, known = names] {
            return fold(combine, own->length(*known), [&](int64_t index) {
                own->index = index;
                return term();
            });
        };
    }

    /// The rest of `sum(k < K, a[k])`.
    Expression series(Combine combine, const std::string& counterName) {
        const int more = take("=") ? 1 : 0;
        const Expression end = closedBy(",");
        const auto outer = counters;
        const auto counter = counters[counterName] = std::make_shared<int64_t>();
        const Expression term = closedBy(")");
        counters = outer;
        return [=] {
            return fold(combine, bitsOf(end()) + more, [&](int64_t index) {
                *counter = index;
                return term();
            });
        };
    }

    Expression closedBy(std::string_view sign) {
        Expression inner = choice();
        expect(sign);
        return inner;
    }

    /// A name with its fields, "A.width"; empty where none comes next.
    std::string word() {
        skipSpaces();
        const auto begins = [](unsigned char c) {
            return std::isalpha(c) != 0 || c == '_' || c > 127;
        };
        std::string name;
        while (!rest.empty() &&
               (begins(rest[0]) ||
                (!name.empty() && (rest[0] == '.' || (rest[0] >= '0' && rest[0] <= '9'))))) {
            name += rest[0];
            rest.remove_prefix(1);
        }
        return name;
    }

    void skipSpaces() { rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size())); }

    bool take(std::string_view sign) {
        skipSpaces();
        const bool isThere = rest.starts_with(sign);
        rest.remove_prefix(isThere ? sign.size() : 0);
        return isThere;
    }

    void expect(std::string_view sign) {
        if (!take(sign)) {
            fail("'" + std::string(sign) + "'");
        }
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        throw BadFormula(wanted + " is missing " +
                         (rest.empty() ? "at the end" : "before '" + std::string(rest) + "'"));
    }

    std::string_view rest;
    Names* names;
    std::map<std::string, std::shared_ptr<int64_t>> counters;
    std::shared_ptr<Sweep> sweep;
};

}  // namespace

Expression parseExpression(std::string_view text, Names& names) {
    if (text.size() > longestFormula) {
        throw BadFormula("it is longer than " + std::to_string(longestFormula) + " characters");
    }
    return Parser(text, names).all();
}

std::optional<Number> plainValue(std::string_view text) {
    try {
        Names none;
        return parseExpression(text, none)();
    } catch (const BadFormula&) {
        return std::nullopt;
    }
}

}  // namespace warplens
