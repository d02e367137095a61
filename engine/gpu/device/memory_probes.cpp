// What the instrumenter puts in place of loads, stores, atomics and the device's library calls.
// An access is given as: address, root, slot, site, alignment, traits.
#include "engine/gpu/device/accesses.h"

using namespace warplens;
using namespace warplens::gpu;

namespace {

/// Of a copy or a fill. False outside the array.
HOT bool movePiece(Thread& thread, Access whole, uint64_t done, uint64_t length, Piece& piece) {
    whole.address += done;
    whole.bytes = length - done < whole.alignment ? length - done : whole.alignment;
    return check(thread, whole, piece) != nullptr;
}

/// From a local or shared address to the end of its array; none for any other number.
HOT Reach bytesAt(const Thread& thread, uint64_t address) {
    if (!isShared(address) && !isLocal(address)) {
        return {};
    }
    const Reach reach =
        isShared(address) ? sharedReach(thread, address) : localReach(thread, address);
    const uint64_t offset = address - reach.address;
    return offset < reach.bytes ? Reach{address, reach.bytes - offset, reach.data + offset}
                                : Reach{};
}

}  // namespace

extern "C" {

uint64_t probeLoad(Thread& thread, uint64_t address, uint64_t root, int32_t slot, uint32_t site,
                   uint32_t alignment, uint32_t traits, uint32_t bytes) {
    Piece piece;
    check(thread, {address, root, slot, site, bytes, alignment, Kind::Read, traits}, piece);
    return piece.bits[0];
}

void probeStore(Thread& thread, uint64_t address, uint64_t root, int32_t slot, uint32_t site,
                uint32_t alignment, uint32_t traits, uint32_t bytes, uint64_t value) {
    Piece piece{{value, 0}};
    check(thread, {address, root, slot, site, bytes, alignment, Kind::Write, traits}, piece);
}

/// Gives the pointer for the atomic itself.
void* probeAtomic(Thread& thread, uint64_t address, uint64_t root, int32_t slot, uint32_t site,
                  uint32_t alignment, uint32_t traits, uint32_t bytes) {
    Piece piece;
    uint8_t* memory =
        check(thread, {address, root, slot, site, bytes, alignment, Kind::Atomic, traits}, piece);
    if (memory != nullptr) {
        return memory;
    }
    [[clang::loader_uninitialized]] static SHARED uint64_t nowhere;
    return windows::kindOf(root) == windows::Kind::Shared && slot < 0 ? (uint64_t*)&nowhere
                                                                      : &tally().nowhere;
}

void probeAfterAtomic(Thread& thread, uint64_t address, uint64_t root, uint32_t site,
                      uint32_t bytes, uint8_t* memory) {
    if (config.watches && thread.isWatched) {
        Piece piece;
        move<false, true>(memory, piece.bits, {.bytes = bytes, .alignment = bytes});
        log(What::Updated, site, thread.barriers, address, root, piece.bits[0], 0, bytes);
    }
}

/// The source's site follows the target's.
void probeCopy(Thread& thread, uint64_t address, uint64_t root, int32_t slot, uint32_t site,
               uint32_t alignment, uint32_t traits, uint64_t length, uint64_t source,
               uint64_t sourceRoot, int32_t sourceSlot) {
    bool reads = true;
    bool writes = true;
    for (uint64_t done = 0; done < length && (reads || writes); done += alignment) {
        Piece piece;
        reads = reads && movePiece(thread,
                                   {source, sourceRoot, sourceSlot, site + 1, 0, alignment,
                                    Kind::Read, traits},
                                   done, length, piece);
        writes = writes &&
                 movePiece(thread, {address, root, slot, site, 0, alignment, Kind::Write, traits},
                           done, length, piece);
    }
}

void probeFill(Thread& thread, uint64_t address, uint64_t root, int32_t slot, uint32_t site,
               uint32_t alignment, uint32_t traits, uint64_t length, uint32_t value) {
    const uint64_t word = value * 0x0101010101010101;
    for (uint64_t done = 0; done < length; done += alignment) {
        Piece piece{{word, word}};
        if (!movePiece(thread, {address, root, slot, site, 0, alignment, Kind::Write, traits}, done,
                       length, piece)) {
            break;
        }
    }
}

/// The local array holds no values from here on.
void probeForget(Thread& thread, uint64_t address) {
    const Extent extent = localExtents[windows::indexOf(address)];
    auto* words =
        reinterpret_cast<uint64_t*>(thread.stack + windows::stackBaseOf(address) + extent.offset);
    for (uint32_t word = 0; word * sizeof *words < extent.bytes; ++word) {
        words[word] = words[word + config.stackBytes / sizeof *words] = 0;
    }
}

uint64_t probeLocalAddress(uint32_t index, uint32_t stackBase) {
    return windows::address(windows::Kind::Local, index, stackBase);
}

const void* probeArgument(uint32_t offset) {
    return &launch().arguments[offset];
}

/// The host formats it. The packed arguments are a local array.
void probePrint(Thread& thread, uint64_t format, uint64_t arguments) {
    const bool hasAny = windows::kindOf(arguments) == windows::Kind::Local;
    const Extent extent = hasAny ? localExtents[windows::indexOf(arguments)] : Extent{};
    const uint32_t count = (extent.bytes + 7) / 8;
    const auto* words = reinterpret_cast<const uint64_t*>(
        thread.stack + windows::stackBaseOf(arguments) + extent.offset);
    uint32_t texts = 0;
    for (uint32_t word = 0; word < count; ++word) {
        texts += bytesAt(thread, words[word]).bytes != 0 ? 1 : 0;
    }
    const uint32_t size = sizeof(Printing) + count * sizeof *words + texts * sizeof(PrintedText);
    const uint64_t start = reserve(tally().printedBytes, size);
    if (start + sizeof(Printing) <= launch().mostPrintedBytes) {
        *inGlobal<Printing>(launch().printed + start) = {format, count * 8, texts};
    }
    if (start + size > launch().mostPrintedBytes) {
        return;
    }
    auto* packed = inGlobal<uint64_t>(launch().printed + start + sizeof(Printing));
    auto* text = reinterpret_cast<PrintedText*>(packed + count);
    for (uint32_t word = 0; word < count; ++word) {
        packed[word] = words[word];
        if (const Reach source = bytesAt(thread, words[word]); source.bytes != 0) {
            text->address = words[word];
#pragma nounroll
            for (uint32_t letter = 0; letter < sizeof text->letters; ++letter) {
                text->letters[letter] = letter < source.bytes ? source.data[letter] : 0;
            }
            ++text;
        }
    }
}

uint64_t probeAllocate(uint32_t site, uint64_t bytes) {
    if (bytes > launch().heapBytes) {
        return 0;
    }
    const uint64_t start = fetchAdd(*inGlobal<uint64_t>(launch().heapUsed), (bytes + 15) / 16 * 16);
    if (start + bytes > launch().heapBytes) {
        fail(What::Exhausted, site);
    }
    return launch().heap + start;
}
}
