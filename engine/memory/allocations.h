// All memory that kernels can reach by address, on every simulated GPU.
#pragma once

#include "engine/memory/footprint.h"
#include "engine/memory/storage.h"
#include "engine/model/place.h"

#include <functional>
#include <map>
#include <optional>

namespace warplens {

struct Cause;

/// How the last launch that stored to an allocation knew it.
struct LastWriter {
    uint32_t launch = 0;
    uint32_t array = 0;
    std::string name;
    uint32_t elementBytes = 1;
    Place store;
    std::string kernel;
    Place launchPlace;
    /// Why the launch left the element at this offset alone, where that can be told.
    std::function<Cause(uint64_t)> causeOfGap;
};

/// A copy that brought bytes which the host had never set.
struct UnsetUpload {
    Place copy;
    /// May be empty.
    std::string source;
    ByteRange range;
};

struct Allocation {
    enum class Kind : uint8_t { Device, Managed, Pinned, Variable, Constant, Heap };

    Kind kind = Kind::Device;
    int device = 0;
    uint64_t address = 0;
    uint64_t size = 0;
    /// The variable that the program keeps it in, where that is known.
    std::string name;
    /// Known for variables only.
    std::optional<ElementType> type;
    std::vector<uint64_t> extents;
    Place made;
    std::optional<Place> freed;
    std::optional<LastWriter> lastWriter;
    Storage storage;
    /// The store whose gaps have been looked for.
    Place searched;
    /// The latest copy that brought bytes to it from the device.
    Place copiedBack;
    /// The latest copy that brought its address to the host, inside other data.
    Place addressCopiedBack;
    UnsetUpload unsetUpload;
    /// The size of the host array that was last copied to it.
    uint64_t hostTwinBytes = 0;
    /// The latest copy or memset to it.
    Place filled;
    /// The program tried to free it, in a wrong way.
    bool isAbandoned = false;
    Footprint reads;
    Footprint writes;
    Footprint updates;

    [[nodiscard]] bool hostCanTouch() const {
        return kind == Kind::Managed || kind == Kind::Pinned;
    }
};

/// Device addresses are never used twice and fault on the host, so a stale or misplaced pointer
/// is always recognised. Their bytes live elsewhere.
class Allocations {
public:
    /// The emulator keeps offsets in 32 bits.
    static constexpr uint64_t largest = UINT32_MAX - 1024;

    Allocations();

    /// For the kinds that the host cannot touch. Throws std::bad_alloc.
    Allocation& add(Allocation::Kind kind, int device, uint64_t bytes, Storage::Start start);
    /// Makes the host's own memory reachable.
    Allocation& adopt(Allocation::Kind kind, int device, void* start, uint64_t bytes,
                      Storage::Start from);
    /// As if it had never been there.
    void forget(const Allocation& allocation) { byAddress.erase(allocation.address); }
    void release(Allocation& allocation, Place place);
    /// Freed ones too. A pointer just outside a device allocation still belongs to it.
    Allocation* find(uint64_t address);

    /// Whether the address lies where device allocations are made.
    [[nodiscard]] bool isDeviceAddress(uint64_t address) const;
    [[nodiscard]] uint64_t bytesInUse(int device) const;
    auto begin() { return byAddress.begin(); }
    auto end() { return byAddress.end(); }

    /// The clock of the race records; it never gives a value twice within a launch.
    int32_t tick();
    /// Between launches: winds the clock back before it can run out.
    void rewindClock();

private:
    std::map<uint64_t, Allocation> byAddress;
    std::map<int, uint64_t> used;
    uint64_t first;
    uint64_t next;
    int32_t clock = 0;
};

}  // namespace warplens
