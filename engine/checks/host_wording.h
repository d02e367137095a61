// How mistakes in host code are told.
#pragma once

#include "engine/checks/findings.h"
#include "engine/memory/allocations.h"
#include "engine/sandbox/process_events.h"

namespace warplens {

/// A stretch of memory that host code has a pointer to.
struct Buffer {
    /// Symbol: what host code gets when it names a __device__ or __constant__ variable.
    enum class Kind : uint8_t { Unknown, Null, Heap, Variable, Symbol, Device, Managed, Pinned };

    Kind kind = Kind::Unknown;
    /// May be empty.
    std::string name;
    uint64_t start = 0;
    uint64_t size = 0;
    Place made;
    std::optional<Place> freed;
    Allocation* allocation = nullptr;
    /// Of the kind Null: it comes from a pointer variable that was given no value.
    bool isUnset = false;

    /// As where a stray & stands before a pointer.
    [[nodiscard]] bool mayBePointerItself() const {
        return kind == Kind::Variable && size == sizeof(void*);
    }

    [[nodiscard]] bool hasSize() const { return kind > Kind::Null; }

    /// From `address` to the end.
    [[nodiscard]] uint64_t room(uint64_t address) const {
        if (!hasSize()) {
            return UINT64_MAX;
        }
        return address - start <= size ? size - (address - start) : 0;
    }

    /// Its name, or else `role`.
    [[nodiscard]] std::string called(std::string_view role = "the pointer") const {
        return name.empty() ? std::string(role) : name;
    }
};

/// One access by host code, or by a function that it calls.
struct HostTouch {
    Buffer buffer;
    uint64_t address = 0;
    uint64_t bytes = 0;
    /// 0 for a stretch of bytes with no type.
    uint32_t elementBytes = 0;
    bool writes = false;
};

/// Device work that may still be going on, as one side of a missing wait.
struct Overlap {
    /// "the kernel scale", "a cudaMemcpyAsync"; empty for host code.
    std::string who;
    bool writes = false;
    Place access;
    Place call;
    /// Work that only updates atomically may overlap with more of its kind.
    bool isAtomic = false;
    bool frees = false;
    bool inDefaultStream = false;
    bool inNonBlockingStream = false;
    /// Where the program uses several.
    std::optional<int> gpu;
};

namespace wording {

Words hostOutOfBounds(const HostTouch& touch);
Words hostUseAfterFree(const HostTouch& touch);
Words deviceMemoryOnHost(const Buffer& buffer);
Words hostNullPointer(const Buffer& buffer);
/// `source` is the device memory that the bytes came from, and `offset` where they were in it.
Words unwrittenOutput(const HostTouch& touch, const Allocation& source, uint64_t offset,
                      Place copy);
/// The host uses what lies behind the `bytes` that `copy` brought.
Words shortDownload(const HostTouch& touch, Place copy, uint64_t bytes);
/// `how` is the call that tried; `rightWay` is the one that fits, or empty where none does.
Words wrongFree(std::string_view how, std::string_view rightWay, const Buffer& buffer,
                uint64_t address);
Words missingSync(std::string_view memory, const Overlap& earlier, const Overlap& later);
Words lostPrintout();
Words leak(const Allocation& first, uint64_t count, uint64_t bytes);
Words hostCrash(Crash crash);
/// `array` is the local one that takes `bytes` of it, or empty.
Words stackOverflow(std::string_view array, uint64_t bytes);
Words hostSpin();
Words hostDeadlock(std::vector<Place> others);

}  // namespace wording
}  // namespace warplens
