// The CUDA driver, loaded when it is first needed, so that warplens starts without one. All that
// fails here throws Incomplete.
#pragma once

#include "engine/model/model.h"

#include <cuda.h>
#include <functional>
#include <span>

// cuda.h maps each name to the symbol of its current version.
#define WARPLENS_TEXT(name) #name
#define WARPLENS_DRIVER(name)                                                                      \
    ::warplens::gpu::DriverCall<decltype(name)> {                                                  \
        WARPLENS_TEXT(name)                                                                        \
    }

namespace warplens::gpu {

void* driverSymbol(const char* name);
void expectSuccess(CUresult result, const char* call);

template <typename Function> struct DriverCall {
    const char* name;

    template <typename... Arguments> [[nodiscard]] CUresult attempt(Arguments... arguments) const {
        return reinterpret_cast<Function*>(driverSymbol(name))(arguments...);
    }
    template <typename... Arguments> void operator()(Arguments... arguments) const {
        expectSuccess(attempt(arguments...), name);
    }
};

/// The first GPU, or why there is none to use. After this the process must not fork.
Card findCard();
/// Makes that GPU current.
Card openCard();
int cardAttribute(CUdevice_attribute attribute);

/// Returns once the GPU has done all its work. `meanwhile` is called now and then, and may throw.
void awaitGpu(const std::function<void()>& meanwhile);

class DeviceBuffer {
public:
    DeviceBuffer() = default;
    DeviceBuffer(const DeviceBuffer&) = delete;
    DeviceBuffer& operator=(const DeviceBuffer&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): it holds memory only once the driver is there
    ~DeviceBuffer() { release(); }

    /// Gives its address. What it held is lost where it has to grow.
    uint64_t reserve(uint64_t wanted);
    void release();
    [[nodiscard]] uint64_t address() const { return start; }

private:
    CUdeviceptr start = 0;
    uint64_t bytes = 0;
};

void upload(uint64_t to, const void* from, uint64_t bytes);
void download(void* to, uint64_t from, uint64_t bytes);
void clear(uint64_t address, uint64_t bytes);

template <typename Item> std::vector<Item> downloadAll(uint64_t from, uint64_t count) {
    std::vector<Item> items(count);
    download(items.data(), from, count * sizeof(Item));
    return items;
}

/// The name of the one kernel in all PTX that is loaded.
inline constexpr const char* entryName = "warplens_kernel";

/// It stays loaded until the process ends.
class LoadedKernel {
public:
    /// With no bound on its registers where that is 0.
    LoadedKernel(const std::string& ptx, bool optimises, int mostRegisters);

    [[nodiscard]] uint64_t addressOf(const std::string& variable) const;
    [[nodiscard]] int attribute(CUfunction_attribute which) const;
    /// How many such blocks fit on one multiprocessor.
    [[nodiscard]] int residentBlocks(const Shape& shape) const;
    void launch(const Shape& shape, bool isCooperative, void** arguments = nullptr) const;

private:
    CUmodule module = nullptr;
    CUfunction function = nullptr;
};

}  // namespace warplens::gpu
