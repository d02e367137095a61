// A sum of products of numbered symbols, each with a whole factor.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace warplens::lone {

/// Symbols in rising order; one may come several times.
using Product = std::vector<int>;

struct Polynomial {
    Polynomial() = default;
    explicit Polynomial(int64_t number, const Product& product = {});
    static Polynomial of(int symbol) { return Polynomial(1, {symbol}); }

    [[nodiscard]] int64_t constant() const;
    /// Its value, where it has no symbols.
    [[nodiscard]] std::optional<int64_t> number() const;
    [[nodiscard]] Polynomial where(const std::function<bool(const Product&, int64_t)>& keeps) const;
    /// What the symbol is multiplied by.
    [[nodiscard]] Polynomial factorOf(int symbol) const;
    /// The terms that the divisor divides, divided.
    [[nodiscard]] Polynomial multiplesOf(const Polynomial& divisor) const;
    /// Empty where something would remain.
    [[nodiscard]] std::optional<Polynomial> over(const Polynomial& divisor) const;

    /// These wrap around, as a kernel's own arithmetic does.
    Polynomial operator+(const Polynomial& other) const;
    Polynomial operator*(const Polynomial& other) const;
    Polynomial operator-() const { return *this * Polynomial(-1); }
    Polynomial operator-(const Polynomial& other) const { return *this + -other; }
    bool operator==(const Polynomial&) const = default;

    /// No factor is 0.
    std::map<Product, int64_t> terms;
};

}  // namespace warplens::lone
