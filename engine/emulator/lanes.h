// Registers as vectors, and handlers built from them for the processor at hand.
#pragma once

#include "engine/emulator/warp.h"

#include <type_traits>

namespace warplens {

template <typename T, int Count = lanesPerWarp> using Lanes [[clang::ext_vector_type(Count)]] = T;

template <typename T> [[gnu::always_inline]] inline T* lanesAt(uint8_t* registers, uint32_t at) {
    return static_cast<T*>(__builtin_assume_aligned(registers + at, 64));
}

template <typename T>
[[gnu::always_inline]] inline Lanes<T> readLanes(const Warp& warp, uint32_t at) {
    Lanes<T> values;
    std::memcpy(&values, lanesAt<T>(warp.registers, at), sizeof values);
    return values;
}

/// Which lanes of a comparison hold.
template <typename Comparison> [[gnu::always_inline]] inline LaneMask maskOf(Comparison holds) {
    return __builtin_bit_cast(LaneMask, __builtin_convertvector(holds, Lanes<bool>));
}

/// Sets the running lanes, and leaves the others as they are.
template <typename T>
[[gnu::always_inline]] inline void writeLanes(Warp& warp, uint32_t at, const T* values) {
    using Bits = std::conditional_t<sizeof(T) == 8, int64_t, int32_t>;
    Lanes<Bits> fresh;
    std::memcpy(&fresh, values, sizeof fresh);
    if (!warp.whole) {
        const auto running = __builtin_bit_cast(Lanes<bool>, warp.active);
        fresh =
            __builtin_convertvector(running, Lanes<Bits>) != 0 ? fresh : readLanes<Bits>(warp, at);
    }
    std::memcpy(lanesAt<T>(warp.registers, at), &fresh, sizeof fresh);
}

/// Sets the running lanes to `value(lane)`, which is worked out for all of them.
template <typename Value>
[[gnu::always_inline]] inline const Op* produce(Warp& warp, const Op* op, Value value) {
    alignas(64) std::array<decltype(value(0)), lanesPerWarp> values;
#pragma clang loop vectorize(enable) unroll(full)
    for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        values[lane] = value(lane);
    }
    writeLanes(warp, op->out, values.data());
    return op + 1;
}

/// `Body` must be always_inline, so that it is compiled once for each kind of processor.
template <Handler Body> struct Builds {
    static const Op* plain(Warp& warp, const Op* op) { return Body(warp, op); }
#ifdef __x86_64__
    [[gnu::target("avx2,fma,bmi,bmi2,popcnt")]] static const Op* wide(Warp& warp, const Op* op) {
        return Body(warp, op);
    }
#endif
};

template <Handler Body> Handler fastest() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2")) {
        return Builds<Body>::wide;
    }
#endif
    return Builds<Body>::plain;
}

}  // namespace warplens
