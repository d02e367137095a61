// Read before every CUDA source: what nvcc declares without being asked.
#pragma once

// The wrapper reads __vimax3_u32 and its kin before it declares these, so they would compare
// signed.
static inline __attribute__((device)) unsigned min(unsigned a, unsigned b);
static inline __attribute__((device)) unsigned max(unsigned a, unsigned b);

#include <__clang_cuda_runtime_wrapper.h>

#include <math.h>
// Clang's version of it defines new and delete for the device, over malloc and free.
#include <new>
#include <time.h>
#include <warplens/host_prelude.h>

// Clang's wrapper has defined the functions of these headers already.
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__

// Clang's wrapper has min and max for the device only.
#define WARPLENS_MIN_MAX(Result, First, Second)                                                    \
    static inline Result min(First a, Second b) {                                                  \
        return (Result)a < (Result)b ? a : b;                                                      \
    }                                                                                              \
    static inline Result max(First a, Second b) {                                                  \
        return (Result)a > (Result)b ? a : b;                                                      \
    }
#define WARPLENS_MIXED_MIN_MAX(Stronger, Weaker)                                                   \
    WARPLENS_MIN_MAX(Weaker, Weaker, Weaker)                                                       \
    WARPLENS_MIN_MAX(Stronger, Stronger, Stronger)                                                 \
    WARPLENS_MIN_MAX(Stronger, Stronger, Weaker)                                                   \
    WARPLENS_MIN_MAX(Stronger, Weaker, Stronger)
WARPLENS_MIXED_MIN_MAX(unsigned, int)
WARPLENS_MIXED_MIN_MAX(unsigned long, long)
WARPLENS_MIXED_MIN_MAX(unsigned long long, long long)
WARPLENS_MIXED_MIN_MAX(double, float)
#undef WARPLENS_MIXED_MIN_MAX
#undef WARPLENS_MIN_MAX

// Clang's wrapper lacks these. The loads and stores only advise the caches.
#define WARPLENS_LOAD(name)                                                                        \
    template <typename T> __device__ T name(const T* address) {                                    \
        return *address;                                                                           \
    }
#define WARPLENS_STORE(name)                                                                       \
    template <typename T> __device__ void name(T* address, __remove_cv(T) value) {                 \
        *address = value;                                                                          \
    }
WARPLENS_LOAD(__ldca)
WARPLENS_LOAD(__ldlu)
WARPLENS_STORE(__stwb)
WARPLENS_STORE(__stcg)
WARPLENS_STORE(__stcs)
#undef WARPLENS_LOAD
#undef WARPLENS_STORE

static __device__ inline float __tanhf(float x) {
    asm("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}

// The front end writes this in place of a launch from device code.
extern "C" __device__ void __warplens_device_launch();
template <typename... Arguments> __device__ void _Dp(Arguments...) {
    __warplens_device_launch();
}

// Clang ignores the attribute. The front end finds these variables by their section.
#undef __managed__
#define __managed__ __attribute__((device, section("warplens.managed")))
