#include "engine/lone/sizes.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <ranges>

namespace warplens::lone {
namespace {

Range combined(Range a, Range b, double (*apply)(double, double)) {
    const auto [least, most] = std::minmax({apply(a.least, b.least), apply(a.least, b.most),
                                            apply(a.most, b.least), apply(a.most, b.most)});
    return {least, most};
}

std::string formulaOf(const Reading& reading, const Symbol& symbol) {
    const auto operand = [&](size_t place, bool mayMultiply) {
        const std::string text = formulaOf(reading, symbol.parts[place]);
        const bool isPlain = text.find_first_of(mayMultiply ? "+-" : "+-*/%") == std::string::npos;
        return isPlain ? text : "(" + text + ")";
    };
    if (symbol.kind == Kind::Loaded) {
        // A length that depends on offsets goes by the last of them.
        const bool isGiven = symbol.which >= 0 && reading.fixed(symbol.which) == nullptr;
        return isGiven ? fmt::format("max({})", reading.kernel->inputs[symbol.which].name) : "";
    }
    if (std::ranges::any_of(symbol.parts, [&](const Polynomial& part) {
            return formulaOf(reading, part).empty();
        })) {
        return {};
    }
    switch (symbol.kind) {
    case Kind::BlockDim:
    case Kind::GridDim:
        return fmt::format("{}.{:c}", symbol.kind == Kind::BlockDim ? "blockDim" : "gridDim",
                           'x' + symbol.which);
    case Kind::Scalar:
        return reading.kernel->inputs[symbol.which].name;
    case Kind::Quotient:
    case Kind::Remainder:
        return operand(0, true) + (symbol.kind == Kind::Quotient ? "/" : "%") + operand(1, false);
    case Kind::Least:
    case Kind::Greatest:
        return fmt::format("{}({}, {})", symbol.kind == Kind::Least ? "min" : "max",
                           formulaOf(reading, symbol.parts[0]),
                           formulaOf(reading, symbol.parts[1]));
    default:
        return {};
    }
}

/// `sum` as a product, in the way of the code's own divisors; empty where it is none.
std::string productOf(const Reading& reading, const Polynomial& sum) {
    std::vector<Polynomial> factors;
    for (const int symbol : sum.terms.begin()->first) {
        factors.push_back(Polynomial::of(symbol));
    }
    for (const Symbol& symbol : reading.symbols) {
        if ((symbol.kind == Kind::Quotient || symbol.kind == Kind::Remainder) &&
            symbol.parts[1].terms.size() > 1) {
            factors.push_back(symbol.parts[1]);
        }
    }
    const auto operand = [&](const Polynomial& part) {
        if (std::string product = part.terms.size() > 1 ? productOf(reading, part) : "";
            !product.empty()) {
            return product;
        }
        const std::string text = lone::formulaOf(reading, part);
        const bool isPlain =
            part.terms.size() == 1 && text.find_first_of("/%") == std::string::npos;
        return isPlain || text.empty() ? text : "(" + text + ")";
    };
    for (const Polynomial& factor : factors) {
        if (const auto rest = sum.over(factor); rest && !rest->number()) {
            const std::string first = operand(factor.terms.size() == 1 ? factor : *rest);
            const std::string second = operand(factor.terms.size() == 1 ? *rest : factor);
            return first.empty() || second.empty() ? "" : fmt::format("{}*{}", first, second);
        }
    }
    return {};
}

}  // namespace

Range Sizes::rangeOf(const Polynomial& sum, const std::map<int, Range>& ranges) const {
    Range total;
    for (const auto& [product, factor] : sum.terms) {
        Range term{static_cast<double>(factor), static_cast<double>(factor)};
        for (const int symbol : product) {
            term =
                combined(term, rangeOf(symbol, ranges), [](double a, double b) { return a * b; });
        }
        total = {total.least + term.least, total.most + term.most};
    }
    return total;
}

Range Sizes::rangeOf(int symbol, const std::map<int, Range>& ranges) const {
    if (const auto given = ranges.find(symbol); given != ranges.end()) {
        return given->second;
    }
    const Symbol& own = reading->symbols[symbol];
    const auto part = [&](size_t place) { return rangeOf(own.parts[place], ranges); };
    const auto exactly = [](double value) { return Range{value, value}; };
    switch (own.kind) {
    case Kind::BlockDim:
        return exactly(shape.block.*axes.at(own.which));
    case Kind::GridDim:
        return exactly(shape.grid.*axes.at(own.which));
    case Kind::Scalar:
        return exactly(scalars[own.which]);
    case Kind::Quotient:
        return combined(part(0), part(1),
                        [](double a, double b) { return b == 0 ? 0 : std::trunc(a / b); });
    case Kind::Remainder: {
        const double divisor = std::max(part(1).most, 1.0);
        const Range dividend = part(0);
        return dividend.least == dividend.most ? exactly(std::fmod(dividend.most, divisor))
                                               : Range{0, std::min(dividend.most, divisor - 1)};
    }
    case Kind::Least:
        return combined(part(0), part(1), [](double a, double b) { return std::min(a, b); });
    case Kind::Greatest:
    case Kind::Choice:
        return own.parts.size() < 2
                   ? Range()
                   : combined(part(0), part(1), [](double a, double b) { return std::max(a, b); });
    default:
        return {};
    }
}

double Sizes::stepOf(const Polynomial& sum, int symbol) const {
    // Far enough for a remainder to vanish, and a multiple of the usual divisors.
    constexpr double far = 720'720.0 * 1024;
    return (rangeOf(sum, {{symbol, {far, far}}}).most - valueOf(sum)) / far;
}

int Sizes::leadOf(const Polynomial& sum) const {
    constexpr double leastStep = 1e-7;
    std::tuple<int, double, bool, int> best{0, 0, false, -1};
    for (const int symbol : reading->symbolsIn(sum)) {
        const Kind kind = reading->symbols[symbol].kind;
        const int lower = kind == Kind::Thread ? 2 : static_cast<int>(kind == Kind::Loaded);
        const int rank = kind == Kind::Block || kind == Kind::Round ? 3 : lower;
        const bool isUnused =
            symbol < coordinate(Kind::BlockDim, 0) && !reading->coordinatesRead.contains(symbol);
        if (const double step = rank == 0 || isUnused ? 0 : stepOf(sum, symbol); step > leastStep) {
            best = std::max(best, {rank, step, kind == Kind::Block, symbol});
        }
    }
    return std::get<3>(best);
}

double Sizes::countOf(const Limit& limit, int lead) const {
    const Symbol& symbol = reading->symbols[lead];
    double step = stepOf(limit.value, lead);
    double span = valueOf(limit.bound);
    if (symbol.kind == Kind::Round) {
        span += (limit.isInclusive ? 1 : 0) - valueOf(limit.value);
    } else if (!limit.bound.number()) {
        // The threads of a border are launched too.
        span -= static_cast<double>(std::min<int64_t>(limit.bound.constant(), 0));
    }
    // Where the index is mistaken about a block's size, the launch is still the usual one.
    if (const Polynomial factor = limit.value.factorOf(lead);
        symbol.kind == Kind::Block &&
        (factor == Polynomial(1) || reading->has(Kind::GridDim, factor)) &&
        !limit.value.factorOf(coordinate(Kind::Thread, symbol.which)).terms.empty()) {
        step = shape.block.*axes.at(symbol.which);
    }
    return step > 0 ? std::ceil(span / step - 1e-6) : 0;
}

std::string formulaOf(const Reading& reading, const Polynomial& sum) {
    if (std::string product = sum.terms.size() > 2 ? productOf(reading, sum) : "";
        !product.empty()) {
        return product;
    }
    std::vector<std::pair<Product, int64_t>> terms(sum.terms.begin(), sum.terms.end());
    std::ranges::sort(terms, {}, [](const auto& term) {
        return std::tuple(term.first.empty(), term.second < 0, term.first);
    });
    std::string text;
    for (auto& [product, factor] : terms) {
        std::ranges::sort(product, {}, [&](int symbol) {
            return std::tuple(reading.symbols[symbol].kind, reading.symbols[symbol].which);
        });
        std::vector<std::string> factors;
        if (std::abs(factor) != 1 || product.empty()) {
            factors.push_back(std::to_string(std::abs(factor)));
        }
        const bool isAlone = product.size() + factors.size() == 1;
        for (const int symbol : product) {
            const std::string own = formulaOf(reading, reading.symbols[symbol]);
            if (own.empty()) {
                return {};
            }
            factors.push_back(
                isAlone || own.find_first_of("/%") == std::string::npos ? own : "(" + own + ")");
        }
        const char* plus = text.empty() ? "" : "+";
        text += fmt::format("{}{}", factor < 0 ? "-" : plus, fmt::join(factors, "*"));
    }
    return text.empty() ? "0" : text;
}

}  // namespace warplens::lone
