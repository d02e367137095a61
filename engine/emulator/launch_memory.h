// Finds the array that a pointer belongs to, and where its bytes are.
#pragma once

#include "engine/emulator/program.h"
#include "engine/emulator/warp.h"

namespace warplens {

class BlockDraft;

struct SharedArray : Array {
    Storage own;
};

/// An array as one warp reaches it.
struct Reach {
    /// Null where the pointer belongs to nothing that the kernel may touch.
    Array* array = nullptr;
    uint64_t address = 0;
    uint8_t* data = nullptr;
    /// Null where all is set.
    uint8_t* states = nullptr;
    /// Null where nothing can race.
    Shadow* shadow = nullptr;
    /// Not 0 where each lane has a copy of its own.
    uint32_t laneStride = 0;
    int32_t floor = 0;
    /// Not null where the launch keeps footprints in it.
    Allocation* tracked = nullptr;
    /// Where accesses have to wait for their block's turn; `shadow` is null then.
    BlockDraft* draft = nullptr;

    [[nodiscard]] Footprint& footprint(AccessKind kind, uint32_t site) const {
        Footprint& changes = kind == AccessKind::Atomic ? tracked->updates : tracked->writes;
        Footprint& footprint = kind == AccessKind::Read ? tracked->reads : changes;
        footprint.prepare(tracked->size, site);
        return footprint;
    }
};

class LaunchMemory {
public:
    explicit LaunchMemory(Machine& owner);

    Reach reach(Warp& warp, uint64_t root);
    /// Null where the kernel may not touch it.
    Array* global(uint64_t root);
    /// Makes the finding for a root that reaches nothing, and throws Fault.
    [[noreturn]] void fault(const Touch& touch, uint64_t root);
    /// After device code has freed something.
    void forgetLookups() { recent = {}; }
    /// Tells the allocations and the observer what the launch did.
    void finish();

private:
    Array& bind(Allocation& allocation, const Input* input);
    SharedArray& shared(Block& block, uint32_t index);
    /// The element or field in GPU memory that has this value; empty where none has.
    [[nodiscard]] std::string holderOf(uint64_t pointer) const;
    [[nodiscard]] uint64_t pointerIn(const Input& input) const;

    Machine& machine;
    std::deque<Array> arrays;
    std::map<const Allocation*, Array*> byAllocation;
    std::array<std::pair<uint64_t, Array*>, 64> recent{};
    std::map<uint32_t, uint32_t> sharedIds;
    uint32_t nextId = 0;
    Storage argumentStorage;
    Array arguments;
};

}  // namespace warplens
