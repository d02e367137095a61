#include "engine/runtime/host_memory.h"

#include "engine/memory/windows.h"
#include "engine/runtime/host_recorder.h"

#include <ranges>

namespace warplens {
namespace {

constexpr uint64_t nullRange = uint64_t{1} << 16;
constexpr uint64_t pollsPerTurn = 16;
/// Fewer unset bytes in a row than this may be a struct's padding.
constexpr uint64_t widerThanPadding = 8;

Buffer::Kind kindOf(const Allocation& allocation) {
    if (!allocation.hostCanTouch()) {
        return Buffer::Kind::Device;
    }
    return allocation.kind == Allocation::Kind::Managed ? Buffer::Kind::Managed
                                                        : Buffer::Kind::Pinned;
}

std::string_view wayFor(HeapBlock::Family family) {
    constexpr std::array<std::string_view, 4> ways{"", "free", "delete", "delete[]"};
    return ways.at(static_cast<size_t>(family));
}

}  // namespace

const HostVariable* HostMemory::variableAt(uint64_t address) const {
    for (const HostThread* thread : threads.alive) {
        for (const HostVariable& local : std::views::reverse(thread->locals)) {
            if (address - local.start < local.size) {
                return &local;
            }
        }
    }
    const auto after = globals.upper_bound(address);
    const HostVariable* global = after == globals.begin() ? nullptr : &std::prev(after)->second;
    return global != nullptr && address - global->start < global->size ? global : nullptr;
}

Buffer HostMemory::locate(uint64_t address, std::string name) const {
    const HeapBlock* block = heap.near(address);
    Allocation* allocation = block != nullptr ? block->allocation : allocations.find(address);
    // Registered memory can be a part of a block, and have ordinary neighbours.
    if (allocation != nullptr &&
        (!allocation->hostCanTouch() || address - allocation->address < allocation->size ||
         (block != nullptr && block->family == HeapBlock::Family::Cuda))) {
        return {kindOf(*allocation), name.empty() ? allocation->name : std::move(name),
                allocation->address, allocation->size,
                allocation->made,    allocation->freed,
                allocation};
    }
    if (block != nullptr) {
        return {Buffer::Kind::Heap,
                std::move(name),
                block->start,
                block->size,
                sites.placeOf(block->madeAt),
                block->isFreed ? std::optional(sites.placeOf(block->freedAt)) : std::nullopt};
    }
    if (const HostVariable* variable = variableAt(address)) {
        return {symbols.contains(variable->start) ? Buffer::Kind::Symbol : Buffer::Kind::Variable,
                name.empty() ? sites.nameOf(variable->site, 0) : std::move(name), variable->start,
                variable->size};
    }
    return {.kind = address < nullRange ? Buffer::Kind::Null : Buffer::Kind::Unknown,
            .name = std::move(name),
            .isUnset = address >= windows::unsetPointer && address < nullRange};
}

uint8_t* HostMemory::bytesOf(const Buffer& buffer, uint64_t address) {
    return buffer.kind == Buffer::Kind::Device
               ? buffer.allocation->storage.data() + (address - buffer.start)
               : reinterpret_cast<uint8_t*>(address);
}

void HostMemory::declareSpecial(uint64_t start, uint64_t bytes, bool isSymbol) {
    if (isSymbol) {
        symbols.insert(start);
    }
    heap.clearances.revoke();
    const uint64_t end = std::max(specialStart + specialBytes, start + bytes);
    specialStart = specialBytes == 0 ? start : std::min(specialStart, start);
    specialBytes = end - specialStart;
}

bool HostMemory::isQuiet(const HeapBlock& block, bool writes) {
    // A single store to all of a smaller block would drop its states.
    if (block.family != HeapBlock::Family::Cuda || block.size <= Clearance::widestStore ||
        !timeline.isIdle()) {
        return false;
    }
    Storage& storage = block.allocation->storage;
    if (storage.states() != nullptr && !writes) {
        storage.settle();
        if (storage.hasStates()) {
            return false;
        }
        heap.clearances.revoke();
    }
    return true;
}

void HostMemory::clear(uint64_t address, uint64_t root, uint32_t site, bool writes,
                       Clearance& clearance) {
    // Where the variable is not known, any range will do that has nothing special in it.
    constexpr uint64_t anyRange = uint64_t{1} << 16;
    const HostSite& details = sites[site];
    HeapBlock* block = heap.near(root);
    uint64_t start = std::min(address, root) & -anyRange;
    uint64_t end = (std::max(address, root) & -anyRange) + anyRange;
    if (block != nullptr) {
        start = block->start;
        end = start + block->size;
    } else if (details.variableBytes != 0) {
        start = root;
        end = start + details.variableBytes;
    }
    const bool isPlain =
        block != nullptr
            ? !block->isFreed && (block->allocation == nullptr || isQuiet(*block, writes))
            : !heap.overlaps(start, end) &&
                  (end <= specialStart || start >= specialStart + specialBytes);
    if (isPlain && end >= start + details.bytes && !carried && !unset.mayHave(start, end - start)) {
        heap.clearances.grant(clearance, start, end - start - details.bytes + 1,
                              block != nullptr ? &block->setFrom : nullptr,
                              block != nullptr && block->allocation != nullptr
                                  ? block->allocation->storage.states()
                                  : nullptr);
    }
}

void HostMemory::leave(uint64_t firstLocal) {
    std::vector<HostVariable>& locals = threads.current().locals;
    for (bool done = false; !done && !locals.empty(); locals.pop_back()) {
        unset.clear(locals.back().start, locals.back().size);
        done = locals.back().start == firstLocal;
    }
}

Finding& HostMemory::report(std::string_view kind, const std::function<Words()>& words) {
    return findings.add(kind, Severity::Error, sites.placeOf(threads.site),
                        [&](Finding& finding) { findings.say(finding, words()); });
}

void HostMemory::tell(const HostTouch& touch) const {
    if (recorder != nullptr) {
        recorder->mistake(touch);
    }
}

uint64_t HostMemory::admit(const HostTouch& touch, bool isPolling) {
    const Buffer& buffer = touch.buffer;
    if (buffer.kind == Buffer::Kind::Device || buffer.kind == Buffer::Kind::Null) {
        // The access itself will fault, as it does on hardware.
        return touch.bytes;
    }
    if (buffer.kind == Buffer::Kind::Symbol) {
        report(kinds::devicePointerOnHost, [&] { return wording::deviceMemoryOnHost(buffer); });
    }
    const uint64_t inside = std::min(touch.bytes, buffer.room(touch.address));
    if (buffer.freed) {
        report(kinds::useAfterFree, [&] { return wording::hostUseAfterFree(touch); });
        tell(touch);
        return touch.writes ? 0 : inside;
    }
    if (inside < touch.bytes) {
        report(kinds::outOfBounds, [&] { return wording::hostOutOfBounds(touch); });
    }
    if (buffer.allocation != nullptr && inside != 0) {
        const uint64_t offset = touch.address - buffer.start;
        const Place place = sites.placeOf(threads.site);
        timeline.hostUse(
            *buffer.allocation, [&] { return buffer.name; }, {{}, touch.writes, place},
            {offset, offset + inside}, isPolling);
        if (touch.writes) {
            timeline.noteChange();
        }
    }
    tell(touch);
    return inside;
}

void HostMemory::checkValue(const HostTouch& touch, uint64_t run) {
    HostTouch first = touch;
    const Allocation* source = touch.buffer.allocation;
    uint64_t offset = touch.address - touch.buffer.start;
    Place copy;
    if (source != nullptr) {
        const uint8_t* states = source->storage.states();
        if (states == nullptr || (!source->lastWriter && source->copiedBack.line == 0)) {
            return;
        }
        const uint8_t* end = states + offset + touch.bytes;
        const uint8_t* found = std::search_n(states + offset, end, run, 0);
        if (found == end) {
            return;
        }
        offset = found - states;
        first.address = touch.buffer.start + offset;
        copy = source->copiedBack;
    } else {
        const auto [address, origin] = unset.find(touch.address, touch.bytes, run);
        if (origin == nullptr) {
            return;
        }
        first.address = address;
        source = allocations.find(origin->allocation);
        offset = origin->offset + (address - origin->address);
        copy = origin->copy;
        first.buffer.name = first.buffer.called(origin->name);
        if (origin->shortLength != 0) {
            if (told.emplace(origin->allocation, copy).second) {
                findings.add(kinds::unwrittenOutput, Severity::Warning, sites.placeOf(threads.site),
                             wording::shortDownload(first, copy, origin->shortLength));
                tell(first);
            }
            return;
        }
    }
    // Later uses of the same copy's gaps are the same mistake.
    if (source != nullptr && told.emplace(source->address, copy).second) {
        Finding& finding = report(kinds::unwrittenOutput, [&] {
            return wording::unwrittenOutput(first, *source, offset, copy);
        });
        if (const std::optional<LastWriter>& writer = source->lastWriter;
            writer && finding.count == 1) {
            finding.launch = static_cast<int32_t>(writer->launch);
            finding.elements = {
                {writer->array, 0, static_cast<int64_t>(offset / writer->elementBytes)}};
            findings.withdraw(kinds::untouchedElements, writer->store);
        }
        tell(first);
    }
}

uint64_t HostMemory::inspect(uint64_t address, uint64_t root, uint32_t site, bool writes) {
    const HostSite& details = sites[site];
    if (details.polls) {
        if (++polls % pollsPerTurn == 0) {
            threads.yield();
        }
        threads.current().clock.join(signalled);
        if (writes) {
            signalled = threads.current().clock;
        }
    }
    // Memory shared with kernels is touched as often as any other, so its usual case comes first.
    if (const HeapBlock* block = heap.near(root);
        block != nullptr && block->family == HeapBlock::Family::Cuda && !block->isFreed &&
        block->holds(address, details.bytes) && !timeline.hasUses() && carried == nullptr) {
        Storage& storage = block->allocation->storage;
        if (writes) {
            storage.markSet(address - block->start, details.bytes);
            timeline.noteChange();
        }
        if (writes || storage.allSet(address - block->start, details.bytes)) {
            return address;
        }
    }
    HostTouch touch{locate(root), address, details.bytes, details.elementBytes, writes};
    // A pointer outside its own array tells nothing of which array is meant, and neither does one
    // into variables, which lie end to end.
    const bool isInVariable = heap.near(root) == nullptr && details.variableBytes == 0;
    if (isInVariable || root - touch.buffer.start > touch.buffer.size) {
        touch.buffer = locate(address);
    }
    if (std::string name = sites.nameOf(site, 0); !name.empty()) {
        touch.buffer.name = std::move(name);
    }
    const UnsetBytes::Origin brought = writes ? std::exchange(carried, nullptr) : nullptr;
    if (admit(touch, details.polls) < touch.bytes && touch.bytes <= scratch.size()) {
        scratch.fill(0);
        return reinterpret_cast<uint64_t>(scratch.data());
    }
    if (touch.buffer.kind == Buffer::Kind::Device || touch.buffer.freed) {
        return address;
    }
    if (writes) {
        markSet(touch.buffer, address, touch.bytes);
        if (brought != nullptr && details.copies && touch.buffer.hasSize()) {
            auto origin = std::make_shared<UnsetOrigin>(*brought);
            origin->address = address;
            unset.mark(address, std::vector<uint8_t>(touch.bytes), origin);
        }
    } else if (!details.copies && !details.polls) {
        checkValue(touch, touch.bytes);
    } else if (const auto [start, origin] = unset.find(address, touch.bytes, touch.bytes); origin) {
        heap.clearances.revoke();
        carried =
            std::make_shared<UnsetOrigin>(UnsetOrigin{origin->copy,
                                                      0,
                                                      origin->allocation,
                                                      origin->offset + (start - origin->address),
                                                      {},
                                                      origin->shortLength});
    }
    return address;
}

void HostMemory::markSet(const Buffer& buffer, uint64_t address, uint64_t bytes) {
    if (buffer.allocation != nullptr) {
        buffer.allocation->storage.markSet(address - buffer.start, bytes);
        if (bytes == buffer.size) {
            heap.clearances.revoke();
        }
    }
    if (HeapBlock* block = heap.near(address); block != nullptr && bytes != 0) {
        block->markSet(address, bytes);
    }
    unset.clear(address, bytes);
}

void HostMemory::lend(uint64_t start, uint64_t bytes, uint32_t site) {
    HostTouch touch = stretch(start, std::max<uint64_t>(bytes, 1), false, site, 0);
    if (const Buffer& buffer = touch.buffer; bytes == 0 && buffer.hasSize() &&
                                             buffer.kind != Buffer::Kind::Device && !buffer.freed &&
                                             buffer.room(start) != 0) {
        touch.bytes = strnlen(reinterpret_cast<const char*>(start), buffer.room(start) - 1) + 1;
    }
    if (touch.buffer.kind != Buffer::Kind::Device && admit(touch) == touch.bytes &&
        !touch.buffer.freed) {
        checkValue(touch, bytes == 0 ? 1 : widerThanPadding);
    }
}

void HostMemory::escape(uint64_t address) {
    if (heap.near(address) != nullptr || address - specialStart < specialBytes ||
        unset.mayHave(0, UINT64_MAX)) {
        if (const Buffer buffer = locate(address);
            buffer.hasSize() && buffer.kind != Buffer::Kind::Device && !buffer.freed) {
            markSet(buffer, buffer.start, buffer.size);
        }
    }
}

std::string_view HostMemory::wayToFree(const Buffer& buffer) const {
    const HeapBlock* block = heap.near(buffer.start);
    if (block != nullptr && block->family != HeapBlock::Family::Cuda) {
        return wayFor(block->family);
    }
    if (buffer.allocation == nullptr || buffer.allocation->type) {
        return {};
    }
    return buffer.kind == Buffer::Kind::Pinned ? "cudaFreeHost" : "cudaFree";
}

bool HostMemory::release(uint64_t address, HeapBlock::Family family) {
    HeapBlock* block = heap.near(address);
    const auto record = [&](const Buffer& buffer) {
        if (recorder != nullptr) {
            recorder->freed(buffer, address, wayFor(family));
        }
    };
    if (block == nullptr || block->start != address || block->isFreed || block->family != family) {
        const Buffer buffer = locate(address, sites.nameOf(threads.site, 0));
        if (buffer.kind == Buffer::Kind::Unknown) {
            return false;
        }
        // new[] keeps the length before the elements where they have destructors.
        const bool skipsLength = block != nullptr && block->family == HeapBlock::Family::NewArray &&
                                 family == HeapBlock::Family::New;
        report(kinds::invalidFree, [&] {
            return wording::wrongFree(wayFor(family), wayToFree(buffer), buffer,
                                      skipsLength ? buffer.start : address);
        });
        if (buffer.allocation != nullptr) {
            buffer.allocation->isAbandoned = true;
        }
        record(buffer);
        return true;
    }
    if (block->allocation != nullptr) {
        timeline.forget(*block->allocation);
        allocations.forget(*std::exchange(block->allocation, nullptr));
    }
    unset.clear(address, block->size);
    const Buffer whole =
        recorder != nullptr ? locate(address, sites.nameOf(threads.site, 0)) : Buffer();
    heap.release(*block, threads.site);
    record(whole);
    return true;
}

}  // namespace warplens
