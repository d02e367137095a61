// The part of HostMemory that moves stretches of bytes, and with them whether they are set.
#include "engine/runtime/host_memory.h"

namespace warplens {
namespace {

/// Of a download: enough for a struct or a table of rows, and no cost to a large array.
constexpr uint64_t searchedForAddresses = 256;

}  // namespace

void HostMemory::watchDownload(const Buffer& target, uint64_t to, const Buffer& source,
                               uint64_t bytes, Place place) {
    for (uint64_t offset = 0; offset + sizeof(uint64_t) <= std::min(bytes, searchedForAddresses);
         offset += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, bytesOf(target, to + offset), sizeof word);
        if (Allocation* pointee =
                allocations.isDeviceAddress(word) ? allocations.find(word) : nullptr) {
            pointee->addressCopiedBack = place;
        }
    }
    // As many bytes as both arrays have elements, where the host never stored to the rest.
    const std::optional<LastWriter>& writer = source.allocation->lastWriter;
    const HeapBlock* block = target.kind == Buffer::Kind::Heap ? heap.near(to) : nullptr;
    if (block == nullptr || !writer || to != target.start || target.size != source.size ||
        bytes == target.size || bytes * writer->elementBytes != target.size ||
        block->setTo > bytes) {
        return;
    }
    const std::span rest(bytesOf(target, to + bytes), target.size - bytes);
    if (std::ranges::all_of(rest, std::logical_not())) {
        unset.mark(to + bytes, rest,
                   std::make_shared<UnsetOrigin>(
                       UnsetOrigin{place, to, source.start, 0, target.name, bytes}));
    }
}

std::vector<uint8_t> HostMemory::statesOf(const Buffer& source, uint64_t from,
                                          uint64_t bytes) const {
    const uint8_t* data = bytesOf(source, from);
    const uint64_t offset = from - source.start;
    std::vector<uint8_t> own;
    const HeapBlock* block = source.freed ? nullptr : heap.near(from);
    const bool hasGaps =
        block != nullptr && (offset < block->setFrom || offset + bytes > block->setTo);
    if (hasGaps || unset.mayHave(from, bytes)) {
        own.assign(bytes, Storage::isSet);
    }
    for (uint64_t byte = 0; hasGaps && byte < bytes; ++byte) {
        const bool isStored = offset + byte >= block->setFrom && offset + byte < block->setTo;
        own[byte] = isStored || data[byte] != 0 ? Storage::isSet : 0;
    }
    unset.each(from, own.size(), [&](uint64_t start, auto part, const auto& /*origin*/) {
        for (size_t byte = 0; byte < part.size(); ++byte) {
            own[start - from + byte] &= part[byte] == 0 ? 0 : Storage::isSet;
        }
    });
    return own;
}

void HostMemory::move(const Buffer& target, uint64_t to, const Buffer& source, uint64_t from,
                      uint64_t bytes, Place place) {
    const uint8_t* data = bytesOf(source, from);
    std::vector<uint8_t> own;
    const uint64_t offset = from - source.start;
    if (source.allocation != nullptr && !source.allocation->storage.allSet(offset, bytes)) {
        const uint8_t* first = source.allocation->storage.states() + offset;
        own.assign(first, first + bytes);
    } else if (source.allocation == nullptr && target.allocation != nullptr) {
        own = statesOf(source, from, bytes);
    }
    std::memmove(bytesOf(target, to), data, bytes);
    if (source.allocation == nullptr && target.allocation == nullptr) {
        if (HeapBlock* block = heap.near(to)) {
            block->markSet(to, bytes);
        }
        unset.copy(to, from, target.hasSize() ? bytes : 0);
        return;
    }
    markSet(target, to, bytes);
    if (source.kind == Buffer::Kind::Device && target.kind != Buffer::Kind::Device) {
        watchDownload(target, to, source, bytes, place);
    }
    if (own.empty()) {
        return;
    }
    if (target.allocation != nullptr) {
        heap.clearances.revoke();
        target.allocation->storage.setStates(to - target.start, own);
        if (source.allocation == nullptr && !unset.mayHave(from, bytes) &&
            std::ranges::count(own, 0) != 0) {
            target.allocation->unsetUpload = {
                place, source.name, {to - target.start, to - target.start + bytes}};
        }
        if (target.allocation->hostCanTouch() && source.kind == Buffer::Kind::Device) {
            target.allocation->copiedBack = place;
            target.allocation->lastWriter = source.allocation->lastWriter;
        }
    } else if (target.hasSize() &&
               (source.kind == Buffer::Kind::Device || source.allocation->lastWriter)) {
        unset.mark(to, own,
                   std::make_shared<UnsetOrigin>(
                       UnsetOrigin{place, to, source.start, offset, target.name}));
    }
}

HostTouch HostMemory::stretch(uint64_t address, uint64_t bytes, bool writes, uint32_t site,
                              size_t pointer) {
    if (sites[site].file >= 0) {
        threads.site = site;
    }
    return {locate(address, sites.nameOf(site, pointer)), address, bytes, 0, writes};
}

void HostMemory::copy(uint64_t to, uint64_t from, uint64_t bytes, uint32_t site) {
    const auto isPlain = [&](uint64_t address) {
        const HeapBlock* block = heap.near(address);
        return !unset.mayHave(address, bytes) &&
               (block != nullptr ? block->holds(address, bytes) && !block->isFreed &&
                                       block->allocation == nullptr
                                 : address - specialStart >= specialBytes);
    };
    if (sites[site].file >= 0) {
        threads.site = site;
    }
    if (bytes != 0 && (!isPlain(to) || !isPlain(from))) {
        const HostTouch source = stretch(from, bytes, false, site, 1);
        const HostTouch target = stretch(to, bytes, true, site, 0);
        bytes = std::min(admit(source), admit(target));
        if (source.buffer.kind != Buffer::Kind::Device &&
            target.buffer.kind != Buffer::Kind::Device) {
            move(target.buffer, to, source.buffer, from, bytes, sites.placeOf(threads.site));
            return;
        }
    } else if (HeapBlock* block = heap.near(to); block != nullptr && bytes != 0) {
        block->markSet(to, bytes);
    }
    std::memmove(reinterpret_cast<void*>(to), reinterpret_cast<void*>(from), bytes);
}

void HostMemory::fill(uint64_t to, int value, uint64_t bytes, uint32_t site) {
    if (bytes != 0) {
        const HostTouch target = stretch(to, bytes, true, site, 0);
        bytes = admit(target);
        std::memset(reinterpret_cast<void*>(to), value, bytes);
        markSet(target.buffer, to, bytes);
    }
}

}  // namespace warplens
