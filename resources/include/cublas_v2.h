// Stands in for cuBLAS's header, which NVIDIA's wheels for the compiler do not hold. It declares
// the calls that warplens runs.
#pragma once

#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <library_types.h>

typedef struct cublasContext* cublasHandle_t;

typedef enum {
    CUBLAS_STATUS_SUCCESS = 0,
    CUBLAS_STATUS_NOT_INITIALIZED = 1,
    CUBLAS_STATUS_ALLOC_FAILED = 3,
    CUBLAS_STATUS_INVALID_VALUE = 7,
    CUBLAS_STATUS_ARCH_MISMATCH = 8,
    CUBLAS_STATUS_MAPPING_ERROR = 11,
    CUBLAS_STATUS_EXECUTION_FAILED = 13,
    CUBLAS_STATUS_INTERNAL_ERROR = 14,
    CUBLAS_STATUS_NOT_SUPPORTED = 15,
    CUBLAS_STATUS_LICENSE_ERROR = 16
} cublasStatus_t;

typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_GEMM_DEFAULT = -1, CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99 } cublasGemmAlgo_t;

typedef enum {
    CUBLAS_DEFAULT_MATH,
    CUBLAS_TENSOR_OP_MATH,
    CUBLAS_PEDANTIC_MATH,
    CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;

typedef enum {
    CUBLAS_COMPUTE_16F = 64,
    CUBLAS_COMPUTE_32F = 68,
    CUBLAS_COMPUTE_64F = 70,
    CUBLAS_COMPUTE_32F_FAST_16F = 74,
    CUBLAS_COMPUTE_32F_FAST_16BF = 75,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

// The library's symbols for these end in _v2.
#define WARPLENS_V2(name, ...) cublasStatus_t name(__VA_ARGS__) __asm__(#name "_v2")

#define WARPLENS_BLAS(Letter, letter, T)                                                           \
    WARPLENS_V2(cublas##Letter##axpy, cublasHandle_t, int, const T*, const T*, int, T*, int);      \
    WARPLENS_V2(cublas##Letter##scal, cublasHandle_t, int, const T*, T*, int);                     \
    WARPLENS_V2(cublas##Letter##copy, cublasHandle_t, int, const T*, int, T*, int);                \
    WARPLENS_V2(cublas##Letter##dot, cublasHandle_t, int, const T*, int, const T*, int, T*);       \
    WARPLENS_V2(cublas##Letter##nrm2, cublasHandle_t, int, const T*, int, T*);                     \
    WARPLENS_V2(cublas##Letter##asum, cublasHandle_t, int, const T*, int, T*);                     \
    WARPLENS_V2(cublasI##letter##amax, cublasHandle_t, int, const T*, int, int*);                  \
    WARPLENS_V2(cublas##Letter##gemv, cublasHandle_t, cublasOperation_t, int, int, const T*,       \
                const T*, int, const T*, int, const T*, T*, int);                                  \
    WARPLENS_V2(cublas##Letter##gemm, cublasHandle_t, cublasOperation_t, cublasOperation_t, int,   \
                int, int, const T*, const T*, int, const T*, int, const T*, T*, int);              \
    cublasStatus_t cublas##Letter##gemmStridedBatched(                                             \
        cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const T*, const T*,   \
        int, long long, const T*, int, long long, const T*, T*, int, long long, int)

#ifdef __cplusplus
extern "C" {
#endif

WARPLENS_V2(cublasCreate, cublasHandle_t*);
WARPLENS_V2(cublasDestroy, cublasHandle_t);
WARPLENS_V2(cublasSetStream, cublasHandle_t, cudaStream_t);
WARPLENS_V2(cublasGetStream, cublasHandle_t, cudaStream_t*);
WARPLENS_V2(cublasSetPointerMode, cublasHandle_t, cublasPointerMode_t);
WARPLENS_BLAS(S, s, float);
WARPLENS_BLAS(D, d, double);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasSetVector(int, int, const void*, int, void*, int);
cublasStatus_t cublasGetVector(int, int, const void*, int, void*, int);
cublasStatus_t cublasSetMatrix(int, int, int, const void*, int, void*, int);
cublasStatus_t cublasGetMatrix(int, int, int, const void*, int, void*, int);
// The last but one is a cublasComputeType_t, or in older programs a cudaDataType.
cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                            const void*, const void*, cudaDataType, int, const void*, cudaDataType,
                            int, const void*, void*, cudaDataType, int, int, cublasGemmAlgo_t);
const char* cublasGetStatusName(cublasStatus_t);
const char* cublasGetStatusString(cublasStatus_t);

#ifdef __cplusplus
}
#endif

#undef WARPLENS_BLAS
#undef WARPLENS_V2
