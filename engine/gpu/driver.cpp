#include "engine/gpu/driver.h"

#include "engine/model/incomplete.h"

#include <csignal>
#include <dlfcn.h>
#include <fmt/format.h>
#include <thread>

namespace warplens::gpu {
namespace {

constexpr int oldestArchitecture = 75;

std::string errorText(CUresult result) {
    const char* text = "unknown error";
    std::ignore = WARPLENS_DRIVER(cuGetErrorString).attempt(result, &text);
    return text != nullptr ? text : "unknown error";
}

/// The threads that the driver starts must leave the signals that end a run to the main one.
class WithoutStopSignals {
public:
    WithoutStopSignals() {
        sigset_t stops;
        sigemptyset(&stops);
        sigaddset(&stops, SIGTERM);
        pthread_sigmask(SIG_BLOCK, &stops, &before);
    }
    WithoutStopSignals(const WithoutStopSignals&) = delete;
    WithoutStopSignals& operator=(const WithoutStopSignals&) = delete;
    ~WithoutStopSignals() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }

private:
    sigset_t before{};
};

}  // namespace

void* driverSymbol(const char* name) {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    if (library == nullptr) {
        throw Incomplete(
            Status::Unsupported,
            "No NVIDIA driver is installed on this computer; the emulator needs none.");
    }
    void* symbol = dlsym(library, name);
    if (symbol == nullptr) {
        throw Incomplete(Status::Unsupported,
                         fmt::format("The NVIDIA driver is too old: it lacks {}.", name));
    }
    return symbol;
}

void expectSuccess(CUresult result, const char* call) {
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        throw Incomplete(Status::Stopped, "The GPU has too little free memory for this run.");
    }
    if (result != CUDA_SUCCESS) {
        throw Incomplete(Status::Stopped, fmt::format("The GPU's driver says: {} (in {}).",
                                                      errorText(result), call));
    }
}

int cardAttribute(CUdevice_attribute attribute) {
    int value = 0;
    WARPLENS_DRIVER(cuDeviceGetAttribute)(&value, attribute, 0);
    return value;
}

Card findCard() {
    const WithoutStopSignals guard;
    Card card;
    try {
        if (const CUresult result = WARPLENS_DRIVER(cuInit).attempt(0); result != CUDA_SUCCESS) {
            card.problem =
                fmt::format("The NVIDIA driver finds no GPU to use: {}.", errorText(result));
            return card;
        }
        std::array<char, 256> name{};
        WARPLENS_DRIVER(cuDeviceGetName)(name.data(), name.size(), 0);
        card.name = name.data();
        card.architecture = 10 * cardAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                            cardAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        if (card.architecture < oldestArchitecture) {
            card.problem =
                fmt::format("The {} is too old: warplens needs Turing (2018) or newer.", card.name);
        }
    } catch (const Incomplete& reason) {
        card.problem = reason.what();
    }
    return card;
}

Card openCard() {
    Card card = findCard();
    if (!card.problem.empty()) {
        throw Incomplete(Status::Unsupported, card.problem);
    }
    const WithoutStopSignals guard;
    CUcontext context = nullptr;
    WARPLENS_DRIVER(cuDevicePrimaryCtxRetain)(&context, 0);
    WARPLENS_DRIVER(cuCtxSetCurrent)(context);
    return card;
}

void awaitGpu(const std::function<void()>& meanwhile) {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    CUresult result = CUDA_ERROR_NOT_READY;
    while ((result = WARPLENS_DRIVER(cuStreamQuery).attempt(nullptr)) == CUDA_ERROR_NOT_READY) {
        if (std::chrono::steady_clock::now() - start > 100ms) {
            meanwhile();
            std::this_thread::sleep_for(1ms);
        }
    }
    expectSuccess(result, "the kernel");
}

uint64_t DeviceBuffer::reserve(uint64_t wanted) {
    if (wanted <= bytes) {
        return start;
    }
    release();
    const CUresult result = WARPLENS_DRIVER(cuMemAlloc).attempt(&start, wanted);
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
        size_t available = 0;
        size_t total = 0;
        WARPLENS_DRIVER(cuMemGetInfo)(&available, &total);
        throw Incomplete(
            Status::Stopped,
            fmt::format("The GPU has too little memory for the arrays and their checks: "
                        "{} MB more are needed, and {} MB are free. Use smaller sizes, "
                        "or the emulator.",
                        wanted >> 20, available >> 20));
    }
    expectSuccess(result, "cuMemAlloc");
    bytes = wanted;
    return start;
}

void DeviceBuffer::release() {
    if (bytes != 0) {
        std::ignore = WARPLENS_DRIVER(cuMemFree).attempt(start);
    }
    start = bytes = 0;
}

void upload(uint64_t to, const void* from, uint64_t bytes) {
    if (bytes != 0) {
        WARPLENS_DRIVER(cuMemcpyHtoD)(to, from, bytes);
    }
}

void download(void* to, uint64_t from, uint64_t bytes) {
    if (bytes != 0) {
        WARPLENS_DRIVER(cuMemcpyDtoH)(to, from, bytes);
    }
}

void clear(uint64_t address, uint64_t bytes) {
    if (bytes != 0) {
        WARPLENS_DRIVER(cuMemsetD8)(address, 0, bytes);
    }
}

LoadedKernel::LoadedKernel(const std::string& ptx, bool optimises, int mostRegisters) {
    const WithoutStopSignals guard;
    std::array<char, 512> complaint{};
    std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES,
                       CU_JIT_OPTIMIZATION_LEVEL, CU_JIT_MAX_REGISTERS};
    const auto number = [](uintptr_t value) { return reinterpret_cast<void*>(value); };
    std::array<void*, options.size()> values{complaint.data(), number(complaint.size() - 1),
                                             number(optimises ? 4 : 0), number(mostRegisters)};
    const CUresult result =
        WARPLENS_DRIVER(cuModuleLoadDataEx)
            .attempt(&module, ptx.c_str(), options.size() - (mostRegisters == 0 ? 1 : 0),
                     options.data(), values.data());
    if (result != CUDA_SUCCESS) {
        throw Incomplete(Status::Unsupported,
                         fmt::format("The GPU's driver cannot compile this kernel: {}. {}",
                                     errorText(result), complaint.data()));
    }
    WARPLENS_DRIVER(cuModuleGetFunction)(&function, module, entryName);
    WARPLENS_DRIVER(cuFuncSetAttribute)(
        function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
        cardAttribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) -
            attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
}

uint64_t LoadedKernel::addressOf(const std::string& variable) const {
    CUdeviceptr address = 0;
    WARPLENS_DRIVER(cuModuleGetGlobal)(&address, nullptr, module, variable.c_str());
    return address;
}

int LoadedKernel::attribute(CUfunction_attribute which) const {
    int value = 0;
    WARPLENS_DRIVER(cuFuncGetAttribute)(&value, which, function);
    return value;
}

int LoadedKernel::residentBlocks(const Shape& shape) const {
    int blocks = 0;
    WARPLENS_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)(
        &blocks, function, shape.block.count(), shape.sharedBytes);
    return blocks;
}

void LoadedKernel::launch(const Shape& shape, bool isCooperative, void** arguments) const {
    const auto start = [&](auto call, auto... rest) {
        call(function, shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x, shape.block.y,
             shape.block.z, shape.sharedBytes, nullptr, arguments, rest...);
    };
    if (isCooperative) {
        start(WARPLENS_DRIVER(cuLaunchCooperativeKernel));
    } else {
        start(WARPLENS_DRIVER(cuLaunchKernel), nullptr);
    }
}

}  // namespace warplens::gpu
