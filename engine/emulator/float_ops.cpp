#include "engine/emulator/arithmetic_table.h"
#include "engine/emulator/narrow_reals.h"

#include <cmath>
#include <limits>

namespace warplens {
namespace {

/// Out of range gives the nearest end. NaN gives 0, or the top bit where a type has 64 bits.
template <typename Integer, typename F> [[gnu::always_inline]] inline Integer saturated(F value) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(value)) {
        return sizeof(F) == 8 || sizeof(Integer) == 8 ? Integer{1} << (sizeof(Integer) * 8 - 1) : 0;
    }
    if (value >= static_cast<F>(Limits::max())) {
        return Limits::max();
    }
    return value <= static_cast<F>(Limits::min()) ? Limits::min() : static_cast<Integer>(value);
}

/// Minus zero counts as less than zero.
template <typename F> [[gnu::always_inline]] inline bool isBelow(F a, F b) {
    return a < b || (a == b && std::signbit(a));
}

/// A GPU's arithmetic on floats gives one NaN, which prints as "nan"; this computer's has a sign.
/// It gives bits, since a compiler takes any NaN for any other.
[[gnu::always_inline]] inline uint32_t canonical(float value) {
    return std::isnan(value) ? INT32_MAX : std::bit_cast<uint32_t>(value);
}

[[gnu::always_inline]] inline double canonical(double value) {
    return value;
}

template <typename Function, typename F, typename... Operands>
auto canonicalising(F (Function::* /*signature*/)(Operands...) const) {
    return [](Operands... operands) { return canonical(Function{}(operands...)); };
}

/// The bit of llvm.is.fpclass's mask that stands for the value.
template <typename F> uint32_t classOf(F value) {
    if (std::isnan(value)) {
        return 2;
    }
    const int size = std::isinf(value) ? 3 : std::isnormal(value) + static_cast<int>(value != 0);
    return std::signbit(value) ? 0x20U >> size : 0x40U << size;
}

/// How LLVM and nvvm name one type.
struct Names {
    std::string llvm;
    std::string nvvm;
};

template <typename F, typename Integer>
void addConversions(ArithmeticTable& table, const Names& real, const Names& whole) {
    const std::string sign = std::is_signed_v<Integer> ? "si" : "ui";
    table.add(sign + "tofp" + whole.llvm + real.llvm, [](Integer a) { return static_cast<F>(a); });
    table.add("nvvm." + whole.nvvm + "2" + real.nvvm, [](Integer a) {
    // Else an unsigned number is converted by a subtraction, which gives -0 when rounding down.
#pragma STDC FENV_ACCESS ON
        return static_cast<F>(a);
    });
    table.add("fpto" + sign + real.llvm + whole.llvm, [](F a) { return saturated<Integer>(a); });
    table.add("nvvm." + real.nvvm + "2" + whole.nvvm,
              [](F a) { return saturated<Integer>(std::rint(a)); });
}

template <typename F> void addComparisons(ArithmeticTable& table, const std::string& type) {
    table.add("fcmp.oeq" + type, [](F a, F b) { return a == b; });
    table.add("fcmp.olt" + type, [](F a, F b) { return a < b; });
    table.add("fcmp.ole" + type, [](F a, F b) { return a <= b; });
    table.add("fcmp.ogt" + type, [](F a, F b) { return a > b; });
    table.add("fcmp.oge" + type, [](F a, F b) { return a >= b; });
    table.add("fcmp.one" + type, [](F a, F b) { return std::islessgreater(a, b); });
    table.add("fcmp.ord" + type, [](F a, F b) { return !std::isunordered(a, b); });
}

template <typename F> void addPrecision(ArithmeticTable& table, const Names& real) {
    const auto bitwise = [&](const char* llvm, const char* nvvm, auto function) {
        table.add(llvm + real.llvm, function);
        for (const char* mode : {".", ".approx."}) {
            table.add("nvvm." + (nvvm + (mode + real.nvvm)), function);
        }
        table.add("nvvm." + (nvvm + real.llvm), function);
        table.add("nvvm." + (nvvm + (".approx" + real.llvm)), function);
    };
    const auto both = [&]<typename Function>(const char* llvm, const char* nvvm, Function) {
        bitwise(llvm, nvvm, canonicalising(&Function::operator()));
    };
    both("fadd", "add", [](F a, F b) { return a + b; });
    both("fsub", "sub", [](F a, F b) { return a - b; });
    both("fmul", "mul", [](F a, F b) { return a * b; });
    both("fdiv", "div", [](F a, F b) { return a / b; });
    both("frem", "rem", [](F a, F b) { return std::fmod(a, b); });
    bitwise("fneg", "neg", [](F a) { return -a; });
    both("fma", "fma", [](F a, F b, F c) { return std::fma(a, b, c); });
    both("sqrt", "sqrt", [](F a) { return std::sqrt(a); });
    both("rcp", "rcp", [](F a) { return 1 / a; });
    both("rsqrt", "rsqrt",
         [](F a) { return static_cast<F>(1 / std::sqrt(static_cast<double>(a))); });
    bitwise("fabs", "fabs", [](F a) { return std::fabs(a); });
    bitwise("copysign", "copysign", [](F a, F b) { return std::copysign(a, b); });
    both("minnum", "fmin", [](F a, F b) { return std::isnan(b) || isBelow(a, b) ? a : b; });
    both("maxnum", "fmax", [](F a, F b) { return std::isnan(b) || isBelow(b, a) ? a : b; });
    both("floor", "floor", [](F a) { return std::floor(a); });
    both("ceil", "ceil", [](F a) { return std::ceil(a); });
    both("trunc", "trunc", [](F a) { return std::trunc(a); });
    both("rint", "round", [](F a) { return std::rint(a); });
    table.add("round" + real.llvm, [](F a) { return canonical(std::round(a)); });
    both("saturate", "saturate", [](F a) { return a > 0 ? std::min(a, F{1}) : F{0}; });
    both("exp2", "ex2", [](F a) { return std::exp2(a); });
    both("log2", "lg2", [](F a) { return std::log2(a); });
    both("sin", "sin", [](F a) { return std::sin(a); });
    both("cos", "cos", [](F a) { return std::cos(a); });
    both("tanh", "tanh", [](F a) { return std::tanh(a); });
    table.add("is.fpclass" + real.llvm,
              [](F a, uint32_t mask) { return (classOf(a) & mask) != 0; });
    addComparisons<F>(table, real.llvm);
    addConversions<F, int32_t>(table, real, {".i32", "i"});
    addConversions<F, uint32_t>(table, real, {".i32", "ui"});
    addConversions<F, int64_t>(table, real, {".i64", "ll"});
    addConversions<F, uint64_t>(table, real, {".i64", "ull"});
}

}  // namespace

void addFloatOperations(ArithmeticTable& table) {
    // It multiplies by the reciprocal, which it flushes. A name's first entry stands.
    table.add("nvvm.div.approx.f", [](float a, float b) {
        return canonical(std::fabs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b);
    });
    addPrecision<float>(table, {".f32", "f"});
    addPrecision<double>(table, {".f64", "d"});
    const auto narrow = [](double a) { return static_cast<float>(a); };
    table.add("fpcast.f64.f32", narrow);
    table.add("nvvm.d2f", narrow);
    table.add("fpcast.f32.f64", [](float a) -> double { return a; });
    table.add("fpcast.f64.f64", [](double a) { return a; });
    table.add("nvvm.div.full", [](float a, float b) { return canonical(a / b); });
    table.add("flush", [](float a) {
        return std::fabs(a) < std::numeric_limits<float>::min() ? std::copysign(0.0F, a) : a;
    });
    table.add("widen.f16", [](uint32_t a) { return Half::widen(a); });
    table.add("widen.bf16", [](uint32_t a) { return BrainFloat::widen(a); });
    table.add("narrow.f16", [](double a) { return Half::narrow(a); });
    table.add("narrow.bf16", [](double a) { return BrainFloat::narrow(a); });
}

}  // namespace warplens
