// The calls of cuBLAS that courses take their reference answers from, worked out by Eigen. Its
// header may not be installed, so its enumerations are numbers here.
#include "engine/runtime/blas_job.h"

#include <Eigen/Core>
#include <fmt/format.h>
#include <library_types.h>

namespace warplens {
namespace {

using Use = BlasOperand::Use;
using Operands = std::span<const BlasOperand>;
using Handle = const void*;

enum class BlasStatus : uint8_t {
    Success = 0,
    NotInitialized = 1,
    InvalidValue = 7,
    ExecutionFailed = 13
};

template <typename T> using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <typename T> auto mapped(const BlasOperand& operand) {
    return Eigen::Map<Matrix<T>, 0, Eigen::OuterStride<>>(
        static_cast<T*>(const_cast<void*>(operand.pointer)), operand.rows, operand.columns,
        Eigen::OuterStride<>(operand.stride));
}

template <typename T> Matrix<T> oriented(const BlasOperand& operand, bool transposes) {
    return transposes ? Matrix<T>(mapped<T>(operand).transpose()) : Matrix<T>(mapped<T>(operand));
}

template <typename T> T scalar(Runtime& r, Handle handle, size_t argument, const void* pointer) {
    T value = 0;
    readBlasScalar(r, blasHandleOf(r, handle), {argument, pointer}, &value, sizeof value);
    return value;
}

BlasOperand vector(size_t argument, const void* start, int count, int step, Use use = Use::Read) {
    return {argument, start, 1, count, step, use};
}

/// Of `rows` and `columns` once it is transposed, if it is to be.
BlasOperand matrix(Runtime& r, BlasOperand operand, bool transposes = false) {
    if (transposes) {
        std::swap(operand.rows, operand.columns);
    }
    if (operand.rows < 0 || operand.columns < 0) {
        r.fail(cudaErrorInvalidValue, "One of its sizes is negative.");
    }
    if (operand.stride < std::max<int64_t>(operand.rows, 1)) {
        r.fail(cudaErrorInvalidValue,
               fmt::format("The leading dimension of {} is {}, less than its {} rows. cuBLAS keeps "
                           "matrices column by column.",
                           r.argument(operand.argument, operand.pointer).called("a matrix"),
                           operand.stride, operand.rows));
    }
    return operand;
}

template <typename T, typename Compute>
void submit(Runtime& r, Handle handle, std::vector<BlasOperand> operands, const Compute& compute) {
    submitBlas(r, blasHandleOf(r, handle), sizeof(T), std::move(operands), compute);
}

/// c = alpha a b + beta c. What a factor of 0 stands before is not read.
template <typename T>
void multiply(Runtime& r, Handle handle, T alpha, T beta, std::array<BlasOperand, 3> cab,
              std::array<bool, 2> transposes) {
    cab[0].use = beta == 0 ? Use::Write : Use::Update;
    const bool hasProduct = alpha != 0 && cab[1].rows != 0 && cab[1].columns != 0;
    submit<T>(r, handle, {cab.begin(), cab.begin() + (hasProduct ? 3 : 1)}, [=](Operands all) {
        Matrix<T> result = Matrix<T>::Zero(all[0].rows, all[0].columns);
        if (hasProduct) {
            result.noalias() =
                oriented<T>(all[1], transposes[0]) * oriented<T>(all[2], transposes[1]);
        }
        auto c = mapped<T>(all[0]);
        c = beta == 0 ? Matrix<T>(alpha * result) : Matrix<T>(alpha * result + beta * c);
    });
}

/// A matrix as gemm is given it: `step` elements lie between those of a batch.
struct Given {
    size_t argument;
    const void* start;
    int leading;
    int64_t step = 0;
};

struct Product {
    bool transposesA;
    bool transposesB;
    int m;
    int n;
    int k;
    int batch = 1;
};

template <typename T>
void gemm(Runtime& r, Handle handle, Product p, const void* alpha, Given a, Given b,
          const void* beta, Given c) {
    for (int64_t number = 0; number < p.batch; ++number) {
        const auto operand = [&](Given given, int rows, int columns, bool transposes) {
            const T* start = static_cast<const T*>(given.start) + number * given.step;
            return matrix(r, {given.argument, start, rows, columns, given.leading}, transposes);
        };
        multiply<T>(r, handle, scalar<T>(r, handle, a.argument - 1, alpha),
                    scalar<T>(r, handle, c.argument - 1, beta),
                    {operand(c, p.m, p.n, false), operand(a, p.m, p.k, p.transposesA),
                     operand(b, p.k, p.n, p.transposesB)},
                    {p.transposesA, p.transposesB});
    }
}

/// For the calls that give one number, on the side that the handle names.
template <typename T, typename Result, typename Fold>
void reduce(Runtime& r, Handle handle, std::vector<BlasOperand> operands, Result* result,
            Fold fold) {
    const BlasHandle own = blasHandleOf(r, handle);
    const size_t argument = operands.back().argument + 2;
    const auto value = std::make_shared<Result>();
    submit<T>(r, handle, std::move(operands), [=](Operands all) { *value = fold(all); });
    if (own.hasScalarsOnDevice) {
        submit<Result>(r, handle, {vector(argument, result, 1, 1, Use::Write)},
                       [=](Operands all) { mapped<Result>(all[0])(0, 0) = *value; });
    } else if (r.argument(argument, result).kind == Buffer::Kind::Device) {
        r.fail(cudaErrorInvalidValue, "Its result goes to a host variable, unless "
                                      "cublasSetPointerMode says otherwise.");
    } else {
        r.await(Clock(r.streamOf(own.stream).clock));
        r.give(result, *value);
    }
}

/// `symbol` has static storage. The body is as for addCudaCall.
template <typename Body> void addBlasCall(Calls& calls, std::string_view symbol, Body /*body*/) {
    static std::string_view name;
    name = symbol.substr(0, symbol.find("_v2"));
    [&]<typename... Arguments>(void (Body::*)(Runtime&, Arguments...) const) {
        calls.add(symbol, [](Runtime& runtime, Arguments... arguments) {
            const cudaError_t before = runtime.caller().lastError;
            const cudaError_t error = runtime.call(name, [&] { Body{}(runtime, arguments...); });
            runtime.caller().lastError = before;
            const std::map<cudaError_t, BlasStatus> statuses{
                {cudaSuccess, BlasStatus::Success},
                {cudaErrorInvalidResourceHandle, BlasStatus::NotInitialized},
                {cudaErrorInvalidValue, BlasStatus::InvalidValue},
                {cudaErrorInvalidPitchValue, BlasStatus::InvalidValue}};
            return static_cast<int>(statuses.contains(error) ? statuses.at(error)
                                                             : BlasStatus::ExecutionFailed);
        });
    }(&Body::operator());
}

template <typename T> void addPrecision(Calls& calls) {
    using In = const T*;
    const auto add = [&](const char* single, const char* twice, auto body) {
        addBlasCall(calls, std::is_same_v<T, float> ? single : twice, body);
    };
    add("cublasSaxpy_v2", "cublasDaxpy_v2",
        [](Runtime& r, Handle h, int n, In alpha, In x, int incX, T* y, int incY) {
            submit<T>(r, h, {vector(3, x, n, incX), vector(5, y, n, incY, Use::Update)},
                      [factor = scalar<T>(r, h, 2, alpha)](Operands all) {
                          mapped<T>(all[1]) = mapped<T>(all[1]).binaryExpr(
                              mapped<T>(all[0]), [=](T b, T a) { return std::fma(factor, a, b); });
                      });
        });
    add("cublasSscal_v2", "cublasDscal_v2",
        [](Runtime& r, Handle h, int n, In alpha, T* x, int inc) {
            submit<T>(r, h, {vector(3, x, inc > 0 ? n : 0, inc, Use::Update)},
                      [factor = scalar<T>(r, h, 2, alpha)](Operands all) {
                          mapped<T>(all[0]) *= factor;
                      });
        });
    add("cublasScopy_v2", "cublasDcopy_v2",
        [](Runtime& r, Handle h, int n, In x, int incX, T* y, int incY) {
            submit<T>(r, h, {vector(2, x, n, incX), vector(4, y, n, incY, Use::Write)},
                      [](Operands all) { mapped<T>(all[1]) = mapped<T>(all[0]); });
        });
    // A GPU sums in a tree, which loses far less than a running sum of singles would.
    add("cublasSdot_v2", "cublasDdot_v2",
        [](Runtime& r, Handle h, int n, In x, int incX, In y, int incY, T* result) {
            reduce<T>(r, h, {vector(2, x, n, incX), vector(4, y, n, incY)}, result,
                      [](Operands all) {
                          return mapped<T>(all[0])
                              .cwiseProduct(mapped<T>(all[1]))
                              .template cast<double>()
                              .sum();
                      });
        });
    add("cublasSnrm2_v2", "cublasDnrm2_v2",
        [](Runtime& r, Handle h, int n, In x, int inc, T* result) {
            reduce<T>(r, h, {vector(2, x, inc > 0 ? n : 0, inc)}, result, [](Operands all) {
                return mapped<T>(all[0]).template cast<long double>().norm();
            });
        });
    add("cublasSasum_v2", "cublasDasum_v2",
        [](Runtime& r, Handle h, int n, In x, int inc, T* result) {
            reduce<T>(r, h, {vector(2, x, inc > 0 ? n : 0, inc)}, result, [](Operands all) {
                return mapped<T>(all[0]).cwiseAbs().template cast<double>().sum();
            });
        });
    add("cublasIsamax_v2", "cublasIdamax_v2",
        [](Runtime& r, Handle h, int n, In x, int inc, int* result) {
            reduce<T>(r, h, {vector(2, x, inc > 0 ? n : 0, inc)}, result, [](Operands all) {
                int place = 0;
                mapped<T>(all[0]).row(0).cwiseAbs().maxCoeff(&place);
                return place + 1;
            });
        });
    add("cublasSgemv_v2", "cublasDgemv_v2",
        [](Runtime& r, Handle h, int transposes, int m, int n, In alpha, In a, int lda, In x,
           int incX, In beta, T* y, int incY) {
            if (incX == 0 || incY == 0) {
                r.fail(cudaErrorInvalidValue, "An increment must not be 0.");
            }
            // Vectors are rows here, so the product is the other way round.
            multiply<T>(r, h, scalar<T>(r, h, 4, alpha), scalar<T>(r, h, 9, beta),
                        {vector(10, y, transposes != 0 ? n : m, incY),
                         vector(7, x, transposes != 0 ? m : n, incX), matrix(r, {5, a, m, n, lda})},
                        {false, transposes == 0});
        });
    add("cublasSgemm_v2", "cublasDgemm_v2",
        [](Runtime& r, Handle h, int opA, int opB, int m, int n, int k, In alpha, In a, int lda,
           In b, int ldb, In beta, T* c, int ldc) {
            gemm<T>(r, h, {opA != 0, opB != 0, m, n, k}, alpha, {7, a, lda}, {9, b, ldb}, beta,
                    {12, c, ldc});
        });
    add("cublasSgemmStridedBatched", "cublasDgemmStridedBatched",
        [](Runtime& r, Handle h, int opA, int opB, int m, int n, int k, In alpha, In a, int lda,
           int64_t stepA, In b, int ldb, int64_t stepB, In beta, T* c, int ldc, int64_t stepC,
           int batch) {
            gemm<T>(r, h, {opA != 0, opB != 0, m, n, k, batch}, alpha, {7, a, lda, stepA},
                    {10, b, ldb, stepB}, beta, {14, c, ldc, stepC});
        });
}

template <cudaMemcpyKind Direction>
void addTransfers(Calls& calls, std::string_view ofVectors, std::string_view ofMatrices) {
    static constexpr auto copy = [](Runtime& r, size_t argument, int rows, int columns, int bytes,
                                    const void* from, int fromStride, void* to, int toStride) {
        if (std::min(rows, columns) < 0 || std::min({bytes, fromStride, toStride}) <= 0) {
            r.fail(cudaErrorInvalidValue, "Its sizes and strides have to be positive.");
        }
        const uint64_t size = bytes;
        const bool isDense = fromStride == rows && toStride == rows;
        const uint64_t width = size * rows * (isDense ? columns : 1);
        perform(r,
                {endOf(r, argument + 2, to, isDense ? width : size * toStride),
                 endOf(r, argument, from, isDense ? width : size * fromStride), width,
                 isDense ? 1 : static_cast<uint64_t>(columns)},
                Direction, {});
    };
    addBlasCall(calls, ofVectors,
                [](Runtime& r, int n, int bytes, const void* x, int incX, void* y, int incY) {
                    copy(r, 2, 1, n, bytes, x, incX, y, incY);
                });
    addBlasCall(calls, ofMatrices,
                [](Runtime& r, int rows, int columns, int bytes, const void* a, int lda, void* b,
                   int ldb) { copy(r, 3, rows, columns, bytes, a, lda, b, ldb); });
}

const char* statusName(int status) {
    switch (static_cast<BlasStatus>(status)) {
    case BlasStatus::Success:
        return "CUBLAS_STATUS_SUCCESS";
    case BlasStatus::NotInitialized:
        return "CUBLAS_STATUS_NOT_INITIALIZED";
    case BlasStatus::InvalidValue:
        return "CUBLAS_STATUS_INVALID_VALUE";
    default:
        return "CUBLAS_STATUS_EXECUTION_FAILED";
    }
}

}  // namespace

void addBlasCalls(Calls& calls) {
    const auto add = [&](std::string_view name, auto body) { addBlasCall(calls, name, body); };
    add("cublasCreate_v2", [](Runtime& r, Handle* result) {
        r.give(result, reinterpret_cast<Handle>(++r.lastHandle));
        r.blasHandles[*result] = {};
    });
    add("cublasDestroy_v2", [](Runtime& r, Handle h) {
        blasHandleOf(r, h);
        r.blasHandles.erase(h);
        r.await(r.timeline.submitted(r.caller().device));
    });
    add("cublasSetStream_v2",
        [](Runtime& r, Handle h, cudaStream_t stream) { blasHandleOf(r, h).stream = stream; });
    add("cublasGetStream_v2", [](Runtime& r, Handle h, cudaStream_t* result) {
        r.give(result, blasHandleOf(r, h).stream);
    });
    add("cublasSetPointerMode_v2",
        [](Runtime& r, Handle h, int mode) { blasHandleOf(r, h).hasScalarsOnDevice = mode != 0; });
    // It only allows less precision.
    add("cublasSetMathMode", [](Runtime& r, Handle h) { blasHandleOf(r, h); });
    add("cublasGemmEx",
        [](Runtime& r, Handle h, int opA, int opB, int m, int n, int k, const void* alpha,
           const void* a, cudaDataType typeA, int lda, const void* b, cudaDataType typeB, int ldb,
           const void* beta, void* c, cudaDataType typeC, int ldc) {
            if (typeA != typeB || typeA != typeC || (typeA != CUDA_R_32F && typeA != CUDA_R_64F)) {
                r.refuse("calls cublasGemmEx for other types than float and double");
            }
            (typeA == CUDA_R_32F ? gemm<float> : gemm<double>)(r, h, {opA != 0, opB != 0, m, n, k},
                                                               alpha, {7, a, lda}, {10, b, ldb},
                                                               beta, {14, c, ldc});
        });
    for (const char* name : {"cublasGetStatusName", "cublasGetStatusString"}) {
        calls.add(name, [](Runtime&, int status) { return statusName(status); });
    }
    addTransfers<cudaMemcpyHostToDevice>(calls, "cublasSetVector", "cublasSetMatrix");
    addTransfers<cudaMemcpyDeviceToHost>(calls, "cublasGetVector", "cublasGetMatrix");
    addPrecision<float>(calls);
    addPrecision<double>(calls);
}

}  // namespace warplens
