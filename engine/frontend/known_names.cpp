#include "engine/frontend/known_names.h"

#include <array>

namespace warplens {

namespace {

struct Row {
    /// Parted by spaces.
    std::string_view names;
    std::string_view text;
};

constexpr auto cHeaders = std::to_array<Row>({
    {"printf fprintf sprintf snprintf scanf fscanf sscanf puts fputs putchar getchar fgets fopen "
     "fclose fread fwrite fflush fseek ftell perror FILE stdin stdout stderr EOF",
     "<cstdio>"},
    {"assert", "<cassert>"},
    {"time clock time_t clock_t difftime localtime CLOCKS_PER_SEC clock_gettime", "<ctime>"},
    {"int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t "
     "INT32_MAX INT64_MAX UINT32_MAX UINT64_MAX SIZE_MAX",
     "<cstdint>"},
    {"FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON", "<cfloat>"},
    {"memcpy memset memcmp strlen strcmp strcpy", "<cstring>"},
    {"isalpha isdigit isspace toupper tolower", "<cctype>"},
    {"setlocale LC_ALL LC_CTYPE", "<clocale>"},
    {"errno", "<cerrno>"},
    {"gettimeofday", "<sys/time.h>"},
    {"sleep usleep", "<unistd.h>"},
    {"pthread_create pthread_join pthread_exit pthread_mutex_lock", "<pthread.h>"},
    {"__half half half2 __half2 __float2half __half2float", "<cuda_fp16.h>"},
    {"curandState curandState_t curand_init curand_uniform", "<curand_kernel.h>"},
    {"cuComplex cuFloatComplex cuDoubleComplex", "<cuComplex.h>"},
    {"cooperative_groups", "<cooperative_groups.h>"},
});

constexpr auto cppHeaders = std::to_array<Row>({
    {"cout cerr cin clog endl flush fixed scientific", "<iostream>"},
    {"setw setprecision setfill", "<iomanip>"},
    {"string to_string stoi stof stod getline", "<string>"},
    {"stringstream ostringstream istringstream basic_stringstream basic_ostringstream "
     "basic_istringstream",
     "<sstream>"},
    {"ifstream ofstream fstream basic_ifstream basic_ofstream basic_fstream", "<fstream>"},
    {"vector", "<vector>"},
    {"array", "<array>"},
    {"map", "<map>"},
    {"set", "<set>"},
    {"unordered_map", "<unordered_map>"},
    {"sort fill fill_n copy equal generate reverse transform for_each max_element min_element "
     "shuffle clamp all_of count_if",
     "<algorithm>"},
    {"accumulate iota inner_product partial_sum", "<numeric>"},
    {"pair make_pair swap", "<utility>"},
    {"numeric_limits", "<limits>"},
    {"unique_ptr shared_ptr make_unique make_shared", "<memory>"},
    {"function", "<functional>"},
    {"chrono", "<chrono>"},
    {"mt19937 random_device default_random_engine uniform_int_distribution "
     "uniform_real_distribution normal_distribution",
     "<random>"},
    {"runtime_error invalid_argument out_of_range logic_error", "<stdexcept>"},
    {"thread", "<thread>"},
    {"mutex lock_guard", "<mutex>"},
});

/// With the sizes they have on Windows, where long has 32 bits.
constexpr auto windowsTypes = std::to_array<Row>({
    {"BYTE UCHAR UINT8 BOOLEAN", "unsigned char"},
    {"CHAR TCHAR _TCHAR", "char"},
    {"INT8", "signed char"},
    {"WORD USHORT UINT16", "unsigned short"},
    {"SHORT INT16", "short"},
    {"UINT DWORD ULONG UINT32 DWORD32", "unsigned int"},
    {"INT LONG BOOL INT32 HRESULT errno_t", "int"},
    {"ULONGLONG UINT64 DWORD64 ULONG64 QWORD", "unsigned long long"},
    {"LONGLONG INT64 LONG64", "long long"},
    {"SIZE_T UINT_PTR ULONG_PTR DWORD_PTR", "unsigned long"},
    {"FLOAT", "float"},
    {"DOUBLE", "double"},
    {"VOID", "void"},
    {"PVOID LPVOID HANDLE", "void*"},
    {"PBYTE LPBYTE", "unsigned char*"},
    {"LPSTR LPTSTR", "char*"},
    {"LPCSTR LPCTSTR", "const char*"},
});

constexpr auto windowsMacros = std::to_array<Row>({
    {"TRUE", " 1"},
    {"FALSE", " 0"},
    {"MAX_PATH", " 260"},
    {"CLK_TCK", " CLOCKS_PER_SEC"},
    {"__int8", " char"},
    {"__int16", " short"},
    {"__int32", " int"},
    {"__int64", " long long"},
    {"_T TEXT", "(text) text"},
    {"_countof ARRAYSIZE", "(array) (sizeof(array) / sizeof(*(array)))"},
    {"ZeroMemory", "(start, bytes) memset(start, 0, bytes)"},
    {"CopyMemory", " memcpy"},
    {"printf_s _tprintf", " printf"},
    {"fprintf_s", " fprintf"},
    {"scanf_s", " scanf"},
});

constexpr std::string_view windowsCalls =
    "LARGE_INTEGER QueryPerformanceCounter QueryPerformanceFrequency GetTickCount GetTickCount64 "
    "timeGetTime Sleep getch _getch getche _getche kbhit _kbhit clrscr fopen_s sprintf_s "
    "strcpy_s SetConsoleCP SetConsoleOutputCP";

constexpr std::string_view checkMacros =
    "checkCudaErrors checkCudaError checkCuda checkCudaCall gpuErrchk gpuErrChk gpuErrorCheck "
    "cudaErrchk cudaErrChk cudaErrorCheck cudaCheck cudaSafeCall CudaSafeCall cutilSafeCall "
    "HANDLE_ERROR CHECK CHECK_CUDA CHECK_CUDA_ERROR CHECK_ERROR CUDA_CHECK CUDA_CHECK_RETURN "
    "CUDA_CHECK_ERROR CUDA_CALL CUDA_SAFE_CALL SAFE_CALL CUDA_RT_CALL CUDA_TRY CUDA_ERROR_CHECK "
    "GPU_CHECK CSC cudaCheckErrors cudaCheckError CudaCheckError checkCUDAError getLastCudaError "
    "cutilCheckMsg cutilCheckError CUT_SAFE_CALL CUT_CHECK_ERROR CHECK_LAST_CUDA_ERROR";

constexpr std::string_view sampleHelpers =
    "findCudaDevice gpuGetMaxGflopsDeviceId StopWatchInterface sdkCreateTimer sdkDeleteTimer "
    "sdkStartTimer sdkStopTimer sdkResetTimer sdkGetTimerValue cutCreateTimer cutDeleteTimer "
    "cutStartTimer cutStopTimer cutResetTimer cutGetTimerValue";

constexpr auto renamedCalls = std::to_array<Row>({
    {"cudaThreadSynchronize", "cudaDeviceSynchronize"},
    {"cudaThreadExit", "cudaDeviceReset"},
    {"cudaThreadSetLimit", "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"},
    {"cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"},
});

constexpr std::string_view callsByDeviceNumber = "cudaMemPrefetchAsync cudaMemAdvise";

constexpr std::string_view removedProperties =
    "clockRate memoryClockRate deviceOverlap kernelExecTimeoutEnabled computeMode "
    "maxTexture1DLinear singleToDoublePrecisionPerfRatio cooperativeMultiDeviceLaunch";

bool lists(std::string_view names, std::string_view name) {
    return (" " + std::string(names) + " ").find(" " + std::string(name) + " ") !=
           std::string::npos;
}

template <size_t Count>
std::string lookUp(const std::array<Row, Count>& rows, std::string_view name) {
    for (const Row& row : rows) {
        if (lists(row.names, name)) {
            return std::string(row.text);
        }
    }
    return {};
}

KnownName fromHeader(const std::string& header, bool inStd) {
    return {header, "", "The missing #include " + header + " is added", inStd};
}

/// The header of resources/include/warplens keeps its names in a namespace.
std::string borrowed(const std::string& header, const std::string& name) {
    return "#include <warplens/" + header + ">\nusing __warplens::" + name + ";";
}

}  // namespace

std::optional<KnownName> knownName(const std::string& name) {
    const std::string asOnWindows = name + " is defined as on Windows";
    if (const std::string header = lookUp(cHeaders, name); !header.empty()) {
        return fromHeader(header, false);
    }
    if (const std::string header = lookUp(cppHeaders, name); !header.empty()) {
        return fromHeader(header, true);
    }
    if (const std::string type = lookUp(windowsTypes, name); !type.empty()) {
        return KnownName{"", "typedef " + type + " " + name + ";",
                         "The Windows type " + name + " is defined as " + type};
    }
    if (const std::string body = lookUp(windowsMacros, name); !body.empty()) {
        return KnownName{"", "#define " + name + body, asOnWindows};
    }
    if (lists(windowsCalls, name)) {
        return KnownName{"", borrowed("windows_calls.h", name),
                         "A stand-in is used for Windows' " + name};
    }
    if (lists(checkMacros, name)) {
        return KnownName{"",
                         "#include <warplens/error_check.h>\n#define " + name +
                             "(...) __warplens::check(__FILE__, __LINE__, ##__VA_ARGS__)",
                         name + " is defined to report a CUDA error and exit"};
    }
    if (lists(sampleHelpers, name)) {
        return KnownName{"", borrowed("sample_helpers.h", name),
                         "A stand-in is used for " + name + " of the CUDA samples"};
    }
    if (const std::string successor = lookUp(renamedCalls, name); !successor.empty()) {
        return KnownName{"", "#define " + name + " " + successor,
                         name + ", which CUDA 13 removed, is read as " + successor};
    }
    if (lists(callsByDeviceNumber, name)) {
        return KnownName{"", "#include <warplens/device_numbers.h>",
                         name + " takes a device number, as it did before CUDA 13"};
    }
    return std::nullopt;
}

std::optional<KnownName> knownProperty(std::string_view name) {
    if (!lists(removedProperties, name)) {
        return std::nullopt;
    }
    return KnownName{"", "#include <warplens/device_properties.h>",
                     "cudaDeviceProp is given back the fields that CUDA 13 removed, such as " +
                         std::string(name)};
}

}  // namespace warplens
