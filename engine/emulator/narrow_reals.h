// The 16-bit floating-point types, which the emulator holds as bits and works on as doubles.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace warplens {

template <int FractionBits> class NarrowReal {
public:
    static double widen(uint32_t bits) {
        const uint32_t size = bits & ~sign;
        const auto field = static_cast<int>(size >> FractionBits);
        const uint32_t digits = size - (std::max(field - 1, 0) << FractionBits);
        double value = digits * power(std::max(field, 1) - bias - FractionBits);
        if (size > infinity) {
            return std::bit_cast<double>(INT64_MAX);
        }
        value = size == infinity ? INFINITY : value;
        return (bits & sign) != 0 ? -value : value;
    }

    /// To nearest, with ties to even.
    static uint32_t narrow(double value) {
        if (std::isnan(value)) {
            return sign - 1;
        }
        const double size = std::min(std::fabs(value), power(bias + 1));
        const int exponent =
            std::max(static_cast<int>(std::bit_cast<uint64_t>(size) >> 52) - 1023, 1 - bias);
        // The leading digit counts into the exponent's field, and so does a carry from rounding.
        const auto digits = static_cast<uint32_t>(std::rint(size * power(FractionBits - exponent)));
        return (std::signbit(value) ? sign : 0) + ((exponent + bias - 1) << FractionBits) + digits;
    }

    static uint32_t sum(uint32_t a, uint32_t b) { return narrow(widen(a) + widen(b)); }

private:
    static constexpr uint32_t sign = 0x8000;
    static constexpr int bias = (1 << (14 - FractionBits)) - 1;
    static constexpr uint32_t infinity = sign - (1U << FractionBits);

    static double power(int exponent) {
        return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
    }
};

using Half = NarrowReal<10>;
using BrainFloat = NarrowReal<7>;

}  // namespace warplens
