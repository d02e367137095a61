#include "engine/memory/allocations.h"

#include "engine/memory/windows.h"
#include "engine/model/incomplete.h"

namespace warplens {
namespace {

constexpr uint64_t addressRange = uint64_t{1} << 42;
using windows::margin;

}  // namespace

Allocations::Allocations() : first(reserveVastRange(addressRange)), next(first) {}

Allocation& Allocations::add(Allocation::Kind kind, int device, uint64_t bytes,
                             Storage::Start start) {
    Allocation allocation{kind, device, next + margin, bytes};
    const uint64_t taken = (bytes + 511) / 512 * 512 + 2 * margin;
    if (bytes > largest || next + taken > first + addressRange) {
        throw std::bad_alloc();
    }
    allocation.storage = Storage(bytes, start);
    next += taken;
    used[device] += bytes;
    return byAddress[allocation.address] = std::move(allocation);
}

Allocation& Allocations::adopt(Allocation::Kind kind, int device, void* start, uint64_t bytes,
                               Storage::Start from) {
    const auto address = reinterpret_cast<uint64_t>(start);
    // The host's addresses do come again.
    byAddress.erase(byAddress.lower_bound(address), byAddress.lower_bound(address + bytes));
    Allocation& allocation = byAddress[address] = {kind, device, address, bytes};
    allocation.storage = Storage(static_cast<uint8_t*>(start), bytes, from);
    return allocation;
}

void Allocations::release(Allocation& allocation, Place place) {
    used[allocation.device] -= allocation.hostCanTouch() ? 0 : allocation.size;
    allocation.freed = place;
    allocation.storage = {};
    allocation.reads = {};
    allocation.writes = {};
}

bool Allocations::isDeviceAddress(uint64_t address) const {
    return address - first < addressRange;
}

Allocation* Allocations::find(uint64_t address) {
    const uint64_t slack = isDeviceAddress(address) ? margin : 0;
    auto after = byAddress.upper_bound(address + slack);
    if (after == byAddress.begin()) {
        return nullptr;
    }
    Allocation& allocation = (--after)->second;
    return address <= allocation.address + allocation.size + slack ? &allocation : nullptr;
}

uint64_t Allocations::bytesInUse(int device) const {
    const auto found = used.find(device);
    return found == used.end() ? 0 : found->second;
}

int32_t Allocations::tick() {
    if (clock == INT32_MAX) {
        throw Incomplete(Status::Stopped, "One launch synchronised more than a billion times.");
    }
    return ++clock;
}

void Allocations::rewindClock() {
    if (clock > INT32_MAX / 2) {
        for (auto& [address, allocation] : byAddress) {
            allocation.storage.shadow = {};
        }
        clock = 0;
    }
}

}  // namespace warplens
