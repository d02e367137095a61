// A launch's sizes and scalars as numbers, and what a Reading's formulas come to with them.
#pragma once

#include "engine/lone/reading.h"

namespace warplens::lone {

struct Range {
    double least = 0;
    double most = 0;
};

struct Sizes {
    explicit Sizes(const Reading& kernel)
        : reading(&kernel), scalars(kernel.kernel->inputs.size()) {}

    /// Where the coordinates, rounds and loaded values lie in `ranges`; those left out are 0.
    [[nodiscard]] Range rangeOf(const Polynomial& sum, const std::map<int, Range>& ranges) const;
    /// For the first thread in the first round.
    [[nodiscard]] double valueOf(const Polynomial& sum) const { return rangeOf(sum, {}).most; }
    /// How much the sum grows, on average, when the symbol grows by 1.
    [[nodiscard]] double stepOf(const Polynomial& sum, int symbol) const;
    /// The variable that carries the sum to its end: a block's or a round's number with the
    /// longest step, else a thread's, else something loaded. It is -1 where there is none.
    [[nodiscard]] int leadOf(const Polynomial& sum) const;
    /// How many values the lead takes before it comes to the limit.
    [[nodiscard]] double countOf(const Limit& limit, int lead) const;

    const Reading* reading;
    Shape shape;
    /// By place in Kernel::inputs.
    std::vector<double> scalars;

private:
    [[nodiscard]] Range rangeOf(int symbol, const std::map<int, Range>& ranges) const;
};

inline constexpr std::array<uint32_t Dim3::*, 3> axes{&Dim3::x, &Dim3::y, &Dim3::z};

/// As parseExpression reads it. Empty where a symbol cannot be written.
std::string formulaOf(const Reading& reading, const Polynomial& sum);

}  // namespace warplens::lone
