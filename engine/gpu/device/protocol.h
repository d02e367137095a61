// What the host and the probes on the GPU tell each other. Both compile this, and the GPU has no
// standard library. Addresses in the GPU's own memory are plain numbers.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

// NOLINTBEGIN(modernize-avoid-c-arrays)
namespace warplens::gpu {

/// As wire::AccessKind.
enum class Kind : uint8_t { Read, Write, Atomic };

/// Of an access, as bits. The first two are as in Site.
enum Trait : uint8_t { Copies = 1, Observes = 2, OutOfLine = 4 };

/// A cell's race records. Of the readers, and of the updaters, it keeps the two with the highest
/// and the lowest thread, which needs no lock and gives the same in any order.
enum Plane : uint8_t { Writer, HighReader, LowReader, HighUpdater, LowUpdater, PlaneCount };

/// A global array. All but its address and size is 0 where it is not needed; `data` is 0 for a
/// pointer to nothing.
struct Region {
    uint64_t address;
    uint64_t bytes;
    uint64_t data;
    uint64_t states;
    uint64_t planes[PlaneCount];
    /// A byte for each byte that is read, and for each that is written.
    uint64_t footprints[2];
    /// Two 32-bit numbers: one more than a site that read it, and than one that wrote it.
    uint64_t sites;
    uint32_t cellShift;
    uint32_t checksRaces;
};

/// A shared array's place in the block's memory, or a local one's in its frame.
struct Extent {
    uint32_t offset;
    uint32_t bytes;
};

/// Fixed when a kernel is compiled, so that the probes it does not need fold away.
struct Config {
    uint32_t firstSite;
    uint32_t siteBits;
    /// For counting __syncwarps between barriers.
    uint32_t warpBits;
    uint32_t sharedArrays;
    uint32_t localArrays;
    uint32_t stackBytes;
    uint32_t sharedCellShift;
    /// One bit for each Plane.
    uint32_t sharedPlanes;
    bool hasShared;
    bool hasExchanges;
    bool makesCalls;
    /// The shared arrays' checking state does not fit beside them, and lies in global memory.
    bool spills;
    /// Races are judged on the host, from a log of all that could take part in one.
    bool traces;
    /// The accesses of some blocks are logged, for an observer.
    bool watches;

    [[nodiscard]] constexpr bool hasNarrowKeys() const { return warpBits == 0 && siteBits <= 10; }
    [[nodiscard]] constexpr uint32_t sharedKeyBytes() const { return hasNarrowKeys() ? 4 : 8; }
};

enum class What : uint8_t {
    // In the log. Updated follows an atomic, with the value that it left. A fence's scope, a mask
    // or a variable's value is in `value`.
    Access,
    Updated,
    Observe,
    Fence,
    SyncWarp,
    Assigned,
    BlockEnd,
    // Problems. Of each, the first at a site is told in full, and the others are counted.
    Refused,
    UnsetRead,
    DivisionByZero,
    OtherBarrier,
    BarrierAfterExit,
    NeverArrives,
    NotInMask,
    Assertion,
    NoProgress,
    Stopped,
    Unsupported,
    Exhausted,
    /// Two counters for each of a few rivals follow: for different values, and for the same.
    Race,
};

inline constexpr uint32_t rivalsPerSite = 4;
inline constexpr uint32_t countersPerSite = static_cast<uint32_t>(What::Race) + 2 * rivalsPerSite;

struct Event {
    uint64_t address;
    uint64_t root;
    /// For a race: the rival's number above its site, and whether the values are the same.
    uint64_t value[2];
    uint64_t block;
    uint32_t site;
    /// How many the thread has passed; for a problem, its counter.
    uint32_t barriers;
    uint16_t thread;
    What what;
    uint8_t bytes;
};

inline constexpr uint32_t mostProblems = 1024;
inline constexpr uint32_t deepestCall = 48;

/// Cleared before each launch, and read after it. Room for the problems follows it, and then their
/// counters.
struct Tally {
    uint32_t stop;
    uint32_t problemCount;
    uint64_t eventCount;
    uint64_t printedBytes;
    /// Takes the atomics that miss their array.
    uint64_t nowhere;
};

inline constexpr uint64_t countersOffset = sizeof(Tally) + mostProblems * sizeof(Event);

/// Starts each printf in the buffer; its packed arguments follow, and then its texts.
struct Printing {
    uint64_t format;
    uint32_t bytes;
    uint32_t texts;
};

/// The start of what an argument points to in local or shared memory, which the host cannot read.
struct PrintedText {
    uint64_t address;
    char letters[504];
};

inline constexpr uint32_t mostSlots = 32;
inline constexpr uint32_t mostArgumentBytes = 8192;
inline constexpr uint32_t mostWatchedRuns = 10;

/// In constant memory.
struct LaunchState {
    uint64_t tally;
    uint64_t events;
    uint64_t mostEvents;
    uint64_t printed;
    uint64_t mostPrintedBytes;
    /// All that the kernel can reach, by rising address.
    uint64_t regions;
    uint64_t regionCount;
    /// For spilled state: a lock for each place, and the places.
    uint64_t poolLocks;
    uint64_t pool;
    uint64_t poolPlaces;
    /// Device malloc's memory, and the number of bytes given out.
    uint64_t heap;
    uint64_t heapBytes;
    uint64_t heapUsed;
    /// All of a block's arrays together, and the dynamic one.
    uint32_t sharedBytes;
    uint32_t dynamicBytes;
    uint32_t sharedStateBytes;
    /// Blocks from the first of a pair up to the second.
    uint64_t watched[mostWatchedRuns][2];
    /// The regions of the roots that are known before the launch.
    Region slots[mostSlots];
    alignas(16) uint8_t arguments[mostArgumentBytes];
};

}  // namespace warplens::gpu
// NOLINTEND(modernize-avoid-c-arrays)
