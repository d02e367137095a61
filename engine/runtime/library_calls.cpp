// The functions of the C and C++ libraries that a checked program needs other versions of.
#include "engine/runtime/refused_calls.h"

#include <ctime>

namespace warplens {
namespace {

using Family = HeapBlock::Family;

void* allocate(Runtime& runtime, uint64_t bytes, Family family, uint64_t alignment = 0) {
    const HeapBlock* block =
        runtime.memory.heap.allocate(bytes, alignment, family, runtime.threads.site);
    return block == nullptr ? nullptr : reinterpret_cast<void*>(block->start);
}

void* orThrow(void* memory) {
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void release(Runtime& runtime, void* pointer, Family family) {
    if (pointer != nullptr &&
        !runtime.memory.release(reinterpret_cast<uint64_t>(pointer), family)) {
        std::free(pointer);
    }
}

void* allocateZeroed(Runtime& runtime, size_t count, size_t size) {
    size_t bytes = 0;
    void* memory = __builtin_mul_overflow(count, size, &bytes)
                       ? nullptr
                       : allocate(runtime, bytes, Family::Malloc);
    runtime.memory.escape(reinterpret_cast<uint64_t>(memory));
    return memory;
}

void* reallocate(Runtime& runtime, void* pointer, size_t bytes) {
    if (pointer == nullptr) {
        return allocate(runtime, bytes, Family::Malloc);
    }
    const auto address = reinterpret_cast<uint64_t>(pointer);
    const Buffer old = runtime.memory.locate(address);
    if (!old.hasSize()) {
        return std::realloc(pointer, bytes);
    }
    void* moved = allocate(runtime, bytes, Family::Malloc);
    if (moved != nullptr) {
        if (old.kind == Buffer::Kind::Heap) {
            runtime.memory.copy(reinterpret_cast<uint64_t>(moved), address,
                                std::min(bytes, old.room(address)), 0);
        }
        release(runtime, pointer, Family::Malloc);
    }
    return moved;
}

template <Family Which>
void addOperators(Calls& calls, std::span<const std::string_view, 3> creators,
                  std::initializer_list<std::string_view> destroyers) {
    calls.add(creators[0], [](Runtime& r, size_t n) { return orThrow(allocate(r, n, Which)); });
    calls.add(creators[1], [](Runtime& r, size_t n) { return allocate(r, n, Which); });
    calls.add(creators[2], [](Runtime& r, size_t n, size_t alignment) {
        return orThrow(allocate(r, n, Which, alignment));
    });
    for (const std::string_view name : destroyers) {
        calls.add(name, [](Runtime& r, void* p) { release(r, p, Which); });
    }
}

/// Starts at the request's time, so that re-runs get the same srand(time(0)).
time_t currentTime(Runtime& runtime, time_t* result) {
    static const auto first = std::chrono::steady_clock::now();
    const auto since =
        std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - first);
    const time_t now = runtime.request.startTime != 0 ? runtime.request.startTime + since.count()
                                                      : std::time(nullptr);
    if (result != nullptr) {
        *result = now;
    }
    return now;
}

int runCommand(Runtime& runtime, const char* command) {
    const auto is = [&](const char* name) {
        return command != nullptr && strcasecmp(command, name) == 0;
    };
    if (is("pause") || is("cls") || is("pause>nul") || is("pause > nul")) {
        return 0;
    }
    if (!runtime.request.unconfined) {
        return command == nullptr ? 0 : refuseProgram(runtime, command);
    }
    // NOLINTNEXTLINE(bugprone-command-processor): it is the program's own call
    return std::system(command);
}

}  // namespace

void addLibraryCalls(Calls& calls) {
    calls.add("malloc", [](Runtime& r, size_t n) { return allocate(r, n, Family::Malloc); });
    calls.add("calloc",
              [](Runtime& r, size_t count, size_t size) { return allocateZeroed(r, count, size); });
    calls.add("realloc", [](Runtime& r, void* p, size_t n) { return reallocate(r, p, n); });
    calls.add("free", [](Runtime& r, void* p) { release(r, p, Family::Malloc); });
    for (const char* name : {"aligned_alloc", "memalign"}) {
        calls.add(name, [](Runtime& r, size_t alignment, size_t n) {
            return allocate(r, n, Family::Malloc, alignment);
        });
    }
    calls.add("posix_memalign", [](Runtime& r, void** result, size_t alignment, size_t n) {
        *result = allocate(r, n, Family::Malloc, alignment);
        return *result == nullptr ? ENOMEM : 0;
    });
    using Names = std::array<std::string_view, 3>;
    addOperators<Family::New>(
        calls, Names{"_Znwm", "_ZnwmRKSt9nothrow_t", "_ZnwmSt11align_val_t"},
        {"_ZdlPv", "_ZdlPvm", "_ZdlPvSt11align_val_t", "_ZdlPvmSt11align_val_t"});
    addOperators<Family::NewArray>(
        calls, Names{"_Znam", "_ZnamRKSt9nothrow_t", "_ZnamSt11align_val_t"},
        {"_ZdaPv", "_ZdaPvm", "_ZdaPvSt11align_val_t", "_ZdaPvmSt11align_val_t"});

    // glibc keeps atexit in a static library, where no symbol table has it.
    calls.add("atexit", [](Runtime&, void (*function)()) { return std::atexit(function); });
    calls.add("time", [](Runtime& r, time_t* result) { return currentTime(r, result); });
    calls.add("system", [](Runtime& r, const char* command) { return runCommand(r, command); });
}

}  // namespace warplens
