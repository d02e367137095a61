#include "engine/lone/polynomial.h"

#include <algorithm>

namespace warplens::lone {
namespace {

void addTerm(Polynomial& sum, const Product& product, uint64_t factor) {
    int64_t& own = sum.terms[product];
    own = static_cast<int64_t>(own + factor);
    if (own == 0) {
        sum.terms.erase(product);
    }
}

Polynomial leadingTerm(const Polynomial& sum) {
    const auto& [product, factor] = *std::ranges::max_element(
        sum.terms, {}, [](const auto& term) { return std::pair(term.first.size(), term.first); });
    return Polynomial(factor, product);
}

}  // namespace

Polynomial::Polynomial(int64_t number, const Product& product) {
    addTerm(*this, product, number);
}

int64_t Polynomial::constant() const {
    const auto found = terms.find({});
    return found == terms.end() ? 0 : found->second;
}

std::optional<int64_t> Polynomial::number() const {
    return terms.size() == terms.count({}) ? std::optional(constant()) : std::nullopt;
}

Polynomial Polynomial::where(const std::function<bool(const Product&, int64_t)>& keeps) const {
    Polynomial kept = *this;
    std::erase_if(kept.terms, [&](const auto& term) { return !keeps(term.first, term.second); });
    return kept;
}

Polynomial Polynomial::factorOf(int symbol) const {
    return multiplesOf(of(symbol));
}

Polynomial Polynomial::multiplesOf(const Polynomial& divisor) const {
    Polynomial quotient;
    if (divisor.terms.empty()) {
        return quotient;
    }
    const auto& [part, partFactor] = *std::ranges::max_element(
        divisor.terms, {}, [](const auto& term) { return term.first.size(); });
    for (const auto& [product, factor] : terms) {
        if (factor != INT64_MIN && factor % partFactor == 0 &&
            std::ranges::includes(product, part)) {
            Product rest;
            std::ranges::set_difference(product, part, std::back_inserter(rest));
            const Polynomial share(factor / partFactor, rest);
            const bool isWhole =
                std::ranges::all_of((share * divisor).terms,
                                    [&](const auto& term) { return terms.contains(term.first); });
            quotient = isWhole ? quotient + share : quotient;
        }
    }
    return quotient;
}

std::optional<Polynomial> Polynomial::over(const Polynomial& divisor) const {
    if (terms.empty() || divisor.terms.empty()) {
        return std::nullopt;
    }
    const Polynomial lead = leadingTerm(divisor);
    Polynomial quotient;
    for (Polynomial rest = *this; !rest.terms.empty();) {
        const Polynomial share = leadingTerm(rest).multiplesOf(lead);
        if (share.terms.empty() || quotient.terms.size() > terms.size() * divisor.terms.size()) {
            return std::nullopt;
        }
        quotient = quotient + share;
        rest = rest - share * divisor;
    }
    return quotient;
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
    Polynomial sum = *this;
    for (const auto& [product, factor] : other.terms) {
        addTerm(sum, product, factor);
    }
    return sum;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
    Polynomial result;
    for (const auto& [one, factor] : terms) {
        for (const auto& [another, otherFactor] : other.terms) {
            Product both;
            std::ranges::merge(one, another, std::back_inserter(both));
            addTerm(result, both, static_cast<uint64_t>(factor) * otherFactor);
        }
    }
    return result;
}

}  // namespace warplens::lone
