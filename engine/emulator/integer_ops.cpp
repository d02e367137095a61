#include "engine/emulator/arithmetic_table.h"

#include <algorithm>

namespace warplens {
namespace {

/// By zero it gives all ones. Doubles hold 32-bit quotients exactly, and divide several at a time.
template <typename T> [[gnu::always_inline]] inline std::make_unsigned_t<T> quotient(T a, T b) {
    using Unsigned = std::make_unsigned_t<T>;
    const bool negates = std::is_signed_v<T> && b == T(-1);
    const T safe = b == 0 || negates ? 1 : b;
    Unsigned result = 0;
    if constexpr (sizeof(T) == 4) {
        result = static_cast<T>(static_cast<double>(a) / safe);
    } else {
        result = a / safe;
    }
    result = negates ? -result : result;
    return b == 0 ? ~Unsigned{} : result;
}

template <typename T> void addEitherSign(ArithmeticTable& table, const std::string& type) {
    using Unsigned = std::make_unsigned_t<T>;
    const std::string sign = std::is_signed_v<T> ? "s" : "u";
    table.add(sign + "div" + type, [](T a, T b) { return quotient(a, b); });
    table.add(sign + "rem" + type, [](T a, T b) -> Unsigned { return a - quotient(a, b) * b; });
    table.add(sign + "min" + type, [](T a, T b) { return a < b ? a : b; });
    table.add(sign + "max" + type, [](T a, T b) { return a > b ? a : b; });
    table.add(sign + "add.with.overflow" + type,
              [](T a, T b) { return __builtin_add_overflow(a, b, &a); });
    table.add(sign + "sub.with.overflow" + type,
              [](T a, T b) { return __builtin_sub_overflow(a, b, &a); });
    table.add(sign + "mul.with.overflow" + type,
              [](T a, T b) { return __builtin_mul_overflow(a, b, &a); });
    table.add("icmp." + sign + "lt" + type, [](T a, T b) { return a < b; });
    table.add("icmp." + sign + "le" + type, [](T a, T b) { return a <= b; });
    table.add("icmp." + sign + "gt" + type, [](T a, T b) { return a > b; });
    table.add("icmp." + sign + "ge" + type, [](T a, T b) { return a >= b; });
}

template <typename U> void addWidth(ArithmeticTable& table, const std::string& type) {
    using S = std::make_signed_t<U>;
    static constexpr U bits = sizeof(U) * 8;
    addEitherSign<U>(table, type);
    addEitherSign<S>(table, type);
    table.add("move" + type, [](U a) { return a; });
    table.add("select" + type, [](uint32_t which, U a, U b) { return which != 0 ? a : b; });
    table.add("add" + type, [](U a, U b) { return a + b; });
    table.add("sub" + type, [](U a, U b) { return a - b; });
    table.add("mul" + type, [](U a, U b) { return a * b; });
    table.add("and" + type, [](U a, U b) { return a & b; });
    table.add("or" + type, [](U a, U b) { return a | b; });
    table.add("xor" + type, [](U a, U b) { return a ^ b; });
    table.add("shl" + type, [](U a, U by) { return by < bits ? a << by : 0; });
    table.add("lshr" + type, [](U a, U by) { return by < bits ? a >> by : 0; });
    table.add("ashr" + type, [](S a, U by) { return a >> (by < bits ? by : bits - 1); });
    table.add("icmp.eq" + type, [](U a, U b) { return a == b; });
    table.add("icmp.ne" + type, [](U a, U b) { return a != b; });
    table.add("abs" + type, [](U a) { return static_cast<S>(a) < 0 ? -a : a; });
    table.add("ctpop" + type, [](U a) -> U { return std::popcount(a); });
    table.add("ctlz" + type, [](U a) -> U { return std::countl_zero(a); });
    table.add("cttz" + type, [](U a) -> U { return std::countr_zero(a); });
    table.add("bitreverse" + type,
              [](U a) -> U { return __builtin_bitreverse64(a) >> (64 - bits); });
    table.add("bswap" + type, [](U a) -> U { return __builtin_bswap64(a) >> (64 - bits); });
    table.add("fshl" + type, [](U high, U low, U by) {
        return high << by % bits | low >> 1 >> (bits - 1 - by % bits);
    });
    table.add("fshr" + type, [](U high, U low, U by) {
        return low >> by % bits | high << 1 << (bits - 1 - by % bits);
    });
}

uint32_t permuteBytes(uint32_t low, uint32_t high, uint32_t selectors) {
    const uint64_t source = uint64_t{high} << 32 | low;
    uint32_t result = 0;
    for (uint32_t place = 0; place < 4; ++place) {
        const uint32_t selector = selectors >> 4 * place & 15;
        const uint32_t byte = source >> 8 * (selector & 7) & 255;
        result |= (selector < 8 ? byte : (byte >> 7) * 255) << 8 * place;
    }
    return result;
}

/// The place of the `offset`th set bit, counted from `base` up or down; all ones where there is
/// none.
uint32_t findSetBit(uint32_t mask, uint32_t base, int32_t offset) {
    int64_t left = std::abs(int64_t{offset});
    for (uint32_t place = base; place < 32; place += offset > 0 ? 1 : -1) {
        if ((mask >> place & 1) != 0 && --left <= 0) {
            return place;
        }
        if (offset == 0) {
            break;
        }
    }
    return UINT32_MAX;
}

template <windows::Kind Kind> void addSpaceTest(ArithmeticTable& table, const std::string& space) {
    table.add("nvvm.isspacep." + space, [](uint64_t a) { return windows::kindOf(a) == Kind; });
}

}  // namespace

void addIntegerOperations(ArithmeticTable& table) {
    addWidth<uint32_t>(table, ".i32");
    addWidth<uint64_t>(table, ".i64");
    table.add("trunc", [](uint64_t a) { return static_cast<uint32_t>(a); });
    table.add("zext", [](uint32_t a) -> uint64_t { return a; });
    table.add("sext", [](int32_t a) -> int64_t { return a; });

    table.add("nvvm.mulhi.i", [](int32_t a, int32_t b) -> int32_t { return int64_t{a} * b >> 32; });
    table.add("nvvm.mulhi.ui",
              [](uint32_t a, uint32_t b) -> uint32_t { return uint64_t{a} * b >> 32; });
    table.add("nvvm.mulhi.ll",
              [](int64_t a, int64_t b) -> int64_t { return __int128_t{a} * b >> 64; });
    table.add("nvvm.mulhi.ull",
              [](uint64_t a, uint64_t b) -> uint64_t { return __uint128_t{a} * b >> 64; });
    table.add("nvvm.mul24.i", [](int32_t a, int32_t b) -> uint32_t {
        return int64_t{a << 8 >> 8} * (b << 8 >> 8);
    });
    table.add("nvvm.mul24.ui",
              [](uint32_t a, uint32_t b) { return (a & 0xffffff) * (b & 0xffffff); });
    table.add("nvvm.sad.i", [](int32_t a, int32_t b, uint32_t sum) {
        return sum + std::max(a, b) - std::min(a, b);
    });
    table.add("nvvm.sad.ui", [](uint32_t a, uint32_t b, uint32_t sum) {
        return sum + std::max(a, b) - std::min(a, b);
    });
    table.add("nvvm.prmt",
              [](uint32_t a, uint32_t b, uint32_t c) { return permuteBytes(a, b, c); });
    table.add("nvvm.fns", [](uint32_t a, uint32_t b, int32_t c) { return findSetBit(a, b, c); });
    table.add("nvvm.lohi.i2d",
              [](uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; });
    table.add("nvvm.d2i.lo", [](uint64_t a) { return static_cast<uint32_t>(a); });
    table.add("nvvm.d2i.hi", [](uint64_t a) { return static_cast<uint32_t>(a >> 32); });
    addSpaceTest<windows::Kind::Global>(table, "global");
    addSpaceTest<windows::Kind::Shared>(table, "shared");
    addSpaceTest<windows::Kind::Local>(table, "local");
}

}  // namespace warplens
