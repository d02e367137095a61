// Why a mistake happened, and what change to the source would mend that.
#pragma once

#include "engine/checks/code_facts.h"

namespace warplens {

/// It says what to change; engine/fixes finds the text.
struct Remedy {
    enum class Kind : uint8_t {
        // For the access to the array `subject` at `place`.
        /// Each of `axes` has to stay below its entry in `extents`.
        Guard,
        /// Its guard needs < for <=.
        StrictBound,
        /// Its index has to be the thread's number in the grid, along the first of `axes`.
        IndexTerms,
        /// The same, where it has no blockIdx at all.
        BlockIndex,
        /// Its loop has to step by all the grid's threads.
        LoopStep,
        /// It takes the first of `extents` for a row's length, where the second is due.
        Stride,
        Atomic,
        /// It has to come after a barrier, and its statement's reads before. The barrier is `name`,
        /// and `subject` the type of the elements.
        SplitStatement,
        /// It adds to a shared array or a variable, which has to start at 0.
        StartAtZero,
        /// The product at `place` needs 64 bits.
        WiderProduct,
        /// The loop at `place` has to end once its counter is 0.
        LoopEnd,

        // `name` is the barrier.
        /// Between `place` and `other`, and at the end of `loop` where that is given.
        Barrier,
        /// At the end of the loop at `place`.
        LoopBarrier,
        /// The one at `place` has to come out of its if.
        CommonBarrier,

        // For the launch at `place`. `name` is the type of the array's elements.
        /// Its shared size is missing, or counts elements.
        SharedBytes,
        /// It passes bytes for a number of elements.
        ElementCount,
        /// Its grid has to be rounded up along the first of `axes`.
        RoundUp,
        /// Its grid's x and y have to change places.
        SwapGrid,
        /// Its grid and its block have to change places.
        SwapSizes,
        /// It needs smaller blocks, and more of them.
        SmallerBlocks,
        /// It has to reach the memory of the GPU whose number is the first of `extents`.
        OtherGpu,
        /// It is given a host array, and not that array's copy on the GPU.
        DeviceCopy,
        /// It is given a pointer of which only a copy was set.
        ByReference,

        // For the call at `place`.
        /// Its size counts elements, or those of another type than `name`, which may be empty.
        ByteCount,
        /// The argument whose number is the first of `axes` is a pitch, and counts elements.
        Pitch,
        /// The copy has to go the way that `name` says.
        Direction,
        /// Its destination and source have to change places.
        SwapEnds,
        /// It has to be `name` that frees the memory.
        FreeWith,
        /// What it frees is still used at `other`.
        FreeLater,
        /// What it allocates is used by host code.
        Managed,
        /// What it allocates has to be freed.
        AddFree,
        /// It takes a GPU variable by its plain name.
        SymbolName,
        /// The host has to wait for its work, before `other` where that is given.
        HostWait,
        /// The same before work for another stream.
        StreamWait,
    };

    Kind kind;
    /// The first of these two that is nowhere stands for the finding's own place.
    Place place;
    Place other;
    std::string subject;
    std::string name;
    /// 0 is x.
    std::vector<size_t> axes;
    std::vector<int64_t> extents;
    /// The kernel's integer arguments, which may name the extents.
    std::vector<NamedNumber> numbers;
    Place loop;
};

struct Cause {
    /// A few sentences; empty where the evidence shows no cause.
    std::string text;
    /// The likeliest first.
    std::vector<Remedy> remedies;

    [[nodiscard]] bool empty() const { return text.empty(); }
};

}  // namespace warplens
