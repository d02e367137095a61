#include "engine/checks/kernel_wording.h"

#include "engine/checks/index_causes.h"
#include "engine/checks/naming.h"
#include "engine/checks/race_causes.h"

#include <fmt/format.h>

namespace warplens::wording {
namespace {

using fmt::format;

std::string subject(const LaunchContext& launch, ThreadRef thread) {
    return sentence(threadText(launch.shape, thread));
}

/// "thread 3 of block 4 writes out[16]"
std::string deed(const LaunchContext& launch, const Touch& touch) {
    return format("{} {} {}", threadText(launch.shape, touch.thread),
                  verbFor(launch.siteOf(touch).kind),
                  touch.isOutside() ? elementName(*touch.array, touch.offset) : touchedName(touch));
}

/// What the findings of one kernel can have in common.
std::vector<std::string> topicsOf(const LaunchContext& launch,
                                  std::initializer_list<std::string> things) {
    std::vector<std::string> topics;
    for (const std::string& thing : things) {
        if (!thing.empty()) {
            topics.push_back(launch.kernel + ": " + thing);
        }
    }
    return topics;
}

std::string sizeText(const Array& array) {
    if (array.extents.size() > 1) {
        return format("{} elements", fmt::join(array.extents, " × "));
    }
    return counted(array.length(), "element");
}

std::string whereItsSizeComesFrom(const LaunchContext& launch, const Array& array) {
    if (array.isDynamicShared) {
        return format("It is dynamic shared memory, whose size is the third number between the "
                      "launch's <<< >>>, in bytes. This launch gives {}.",
                      counted(launch.shape.sharedBytes, "byte"));
    }
    std::string text = "It has no room for even one element.";
    if (array.length() != 0) {
        text = array.extents.size() > 1
                   ? format("It ends at {}.",
                            elementName(array, static_cast<int64_t>(array.bytes) - 1))
                   : format("Its indices run from 0 to {}.", array.length() - 1);
    }
    if (array.allocation != nullptr && !array.allocation->type && array.place.line != 0) {
        text += format(" Line {} allocates {} for it, and one {} takes {}.", array.place.line,
                       counted(array.bytes, "byte"), array.type.name, array.type.size);
    }
    return text;
}

/// For a race whose cause is not known.
std::string raceCure(const LaunchContext& launch, const Race& race) {
    const bool bothWrite = launch.siteOf(race.earlier).kind != AccessKind::Read &&
                           launch.siteOf(race.later).kind != AccessKind::Read;
    if (bothWrite || race.isUpdate()) {
        return "\n\nIf each thread should have an element of its own, the index is wrong: it gives "
               "these two the same one. If they are meant to share it, every access to it has to "
               "be atomic, as with atomicAdd.";
    }
    if (race.earlier.thread.block != race.later.thread.block) {
        return "\n\nThe threads are in different blocks, which run in any order and cannot wait "
               "for "
               "each other. Write to another array than the one being read, or do the second step "
               "in a second launch.";
    }
    return {};
}

/// A race on a counter, and one on the elements that it picks, are one mistake.
std::string indexTopic(const LaunchContext& launch, const Race& race) {
    for (const Touch& touch : {race.earlier, race.later}) {
        const Site& site = launch.siteOf(touch);
        if (site.kind == AccessKind::Read ? launch.facts->feedsIndex(touch.site)
                                          : launch.facts->indexAt(touch.site).dependsOnData) {
            return format("the index on line {}", site.place.line);
        }
    }
    return {};
}

/// "Thread 1 of block 0 writes it on line 5, and thread 2 of block 0 reads it on line 6"
std::string bothDeeds(const LaunchContext& launch, const Race& race) {
    const Site& earlier = launch.siteOf(race.earlier);
    const Site& later = launch.siteOf(race.later);
    const std::string one = subject(launch, race.earlier.thread);
    const std::string other = threadText(launch.shape, race.later.thread);
    if (earlier.place.line != later.place.line) {
        const auto where = [](const Site& site) {
            return site.place.line == 0 ? "in a library's code"
                                        : format("on line {}", site.place.line);
        };
        return format("{} {} it {}, and {} {} it {}", one, verbFor(earlier.kind), where(earlier),
                      other, verbFor(later.kind), where(later));
    }
    if (race.isUpdate() || earlier.kind == later.kind) {
        return format("{} and {} both {} it", one, other,
                      race.isUpdate() || later.kind == AccessKind::Atomic ? "update" : "write");
    }
    return format("{} {} it, and {} {} it", one, verbFor(earlier.kind), other, verbFor(later.kind));
}

}  // namespace

Words outOfBounds(const LaunchContext& launch, const Touch& touch) {
    const Array& array = *touch.array;
    const bool reads = launch.siteOf(touch).kind == AccessKind::Read;
    const bool startsInside =
        touch.offset >= 0 && array.indexAt(touch.offset) < static_cast<int64_t>(array.length());
    Touch first = touch;
    if (startsInside) {
        first.offset = static_cast<int64_t>(array.bytes);
    }
    const auto [cause, remedies] = causes::ofOverrun(launch, touch);
    const std::string thread = threadText(launch.shape, touch.thread);
    return {format("{}; {} has {}", sentence(deed(launch, first)), array.name, sizeText(array)),
            format("That is {} of the array. {}{}\n\nA real GPU seldom notices: it {}, and the "
                   "output may even look right. Here the {}, so that the rest can be shown.",
                   touch.offset < 0 ? "before the start" : "past the end",
                   whereItsSizeComesFrom(launch, array), likelyCause(cause),
                   reads ? "reads whatever lies there" : "overwrites whatever lies there",
                   reads ? "read gives 0" : "write is dropped"),
            {},
            topicsOf(launch, {cause, format("{} {}", array.name, touch.offset < 0),
                              format("{} {}", thread, touch.offset < 0)}),
            {},
            remedies};
}

Words misaligned(const LaunchContext& launch, const Touch& touch) {
    const uint32_t alignment = launch.siteOf(touch).alignment;
    return {format("{} as part of a value of {} bytes that is not aligned",
                   sentence(deed(launch, touch)), alignment),
            format("A GPU moves {0} bytes at once only from an address that is a multiple of {0}. "
                   "This access starts {1} into {2}, so the kernel stops with \"misaligned "
                   "address\". It comes from casting a pointer to a wider type.",
                   alignment, counted(touch.offset, "byte"), touch.array->name)};
}

Words unsetElement(const LaunchContext& launch, const Touch& touch) {
    const Allocation* allocation = touch.array->allocation;
    const auto offset = static_cast<uint64_t>(touch.offset);
    std::string why = "cudaMalloc does not clear memory, and no copy, cudaMemset or kernel "
                      "has put a value there.";
    if (touch.array->space == Space::Shared) {
        why = "Shared memory starts every block with leftovers, and no thread of this block has "
              "put a value there yet.";
    } else if (touch.array->space == Space::Local) {
        why = "A variable declared inside a kernel starts with leftovers, and this thread has not "
              "put a value there yet. Each thread has a copy of its own, unless the variable is "
              "declared __shared__.";
    } else if (allocation != nullptr && allocation->unsetUpload.range.start <= offset &&
               offset < allocation->unsetUpload.range.end) {
        const UnsetUpload& upload = allocation->unsetUpload;
        why = format("Line {} copies it from {}, but the host had put no value there. malloc and "
                     "new do not clear memory.",
                     upload.copy.line, upload.source.empty() ? "a host array" : upload.source);
    }
    const auto [cause, remedies] = causes::ofUnsetElement(touch);
    return {format("{}, which nothing has set", sentence(deed(launch, touch))),
            format("{}{}\n\nOn a real GPU such memory often happens to hold 0, as it does here, so "
                   "the program can work for a long time and then fail.",
                   why, likelyCause(cause)),
            {},
            topicsOf(launch, {touch.array->name}),
            {},
            remedies};
}

Words unsetVariable(const LaunchContext& launch, const Touch& touch) {
    const std::string& name = launch.siteOf(touch).name;
    return {format("{} uses {} before it has a value", subject(launch, touch.thread), name),
            format("{0} is declared without a value, and nothing assigns one on the way that this "
                   "thread takes. On a real GPU it holds leftovers; here it is 0. Give {0} a value "
                   "where it is declared.",
                   name),
            {},
            topicsOf(launch, {name}),
            {},
            {{.kind = Remedy::Kind::StartAtZero, .subject = name}}};
}

Words race(const LaunchContext& launch, const Race& race) {
    const std::string element = touchedName(race.later);
    const std::string facts = bothDeeds(launch, race) + ". Nothing makes one wait for the other";
    const Array& array = *race.later.array;
    if (race.sameValue) {
        const auto [cause, remedies] = causes::ofSharedIndex(launch, race.later.site, array);
        return {format("Two threads write the same value to {}", element),
                format("{}. The values are equal in this run, so the result does not depend on "
                       "their order{}",
                       facts,
                       cause.empty() ? "; one thread would be enough." : "." + likelyCause(cause)),
                {},
                topicsOf(launch, {array.name, cause}),
                {},
                remedies};
    }
    std::string message = format("Two threads write {}", element);
    std::string_view effect = "whichever comes last wins";
    if (race.isUpdate()) {
        message = format("Two threads update {}", element);
        effect = "both can start from the same old value, and one update is lost";
    } else if (launch.siteOf(race.earlier).kind == AccessKind::Read ||
               launch.siteOf(race.later).kind == AccessKind::Read) {
        message = format("One thread reads {} while another writes it", element);
        effect = "the reader can get the old value or the new one";
    }
    const ThreadRef one = race.earlier.thread;
    const ThreadRef other = race.later.thread;
    const bool mayKeepStep = one.block == other.block && !race.isUpdate() &&
                             one.thread / lanesPerWarp == other.thread / lanesPerWarp;
    const auto [cause, remedies] = causes::ofRace(launch, race);
    return {message,
            format("{}, so {}.{}\n\n{}", facts, effect,
                   cause.empty() ? raceCure(launch, race) : likelyCause(cause),
                   mayKeepStep
                       ? "These two threads share a warp, so their part is often right on a "
                         "real GPU, but nothing guarantees that they stay in step."
                       : "On a real GPU the result depends on timing: it can be right in one "
                         "run and wrong in the next."),
            {},
            topicsOf(launch, {array.name, cause, indexTopic(launch, race)}),
            {},
            remedies};
}

Words strayPointer(const LaunchContext& launch, const Touch& touch, Stray why,
                   std::string_view pointer, const Allocation* allocation) {
    const std::string start = format(
        "{} {} through {}", subject(launch, touch.thread), verbFor(launch.siteOf(touch).kind),
        pointer.empty() ? "a pointer that" : format("the pointer {}, which", pointer));
    const std::string end = "\n\nThe kernel stops, and every later CUDA call fails with \"an "
                            "illegal memory access was encountered\".";
    switch (why) {
    case Stray::Null:
        return {start + " is null",
                "The pointer was never given the address of an allocation: "
                "cudaMalloc was not called for it, or failed, or set only a "
                "copy of it, such as a function's parameter." +
                    end,
                {},
                {},
                {},
                {{Remedy::Kind::ByReference, launch.place}}};
    case Stray::Unset:
        return {start + " was never set",
                "The pointer is declared, but nothing has given it an address. It needs memory to "
                "point to, as from cudaMalloc." +
                    end,
                {},
                {},
                {},
                {{Remedy::Kind::ByReference, launch.place}}};
    case Stray::Reference:
        return {
            format("{} {} the reference {}, which refers to host memory",
                   subject(launch, touch.thread), verbFor(launch.siteOf(touch).kind), pointer),
            "A reference passes the address of the host's variable, which a kernel cannot reach. "
            "Take an input by value, with no &, and give a result through memory from cudaMalloc." +
                end};
    case Stray::CapturedThis:
        return {format("{} {} a member of an object in host memory", subject(launch, touch.thread),
                       verbFor(launch.siteOf(touch).kind)),
                "A lambda that names a member captures only the pointer this, even with [=], and a "
                "kernel cannot reach the host's object. Copy the member to a local variable first, "
                "or capture *this." +
                    end};
    case Stray::Placeholder:
        return {start + " does not point to GPU memory",
                "In host code, the name of a __device__ or __constant__ variable stands for a "
                "placeholder that kernels cannot reach. Let the kernel use the variable by its "
                "name, or pass the address that cudaGetSymbolAddress gives." +
                    end};
    case Stray::Freed:
        return {start + " has been freed",
                format("Line {} allocated this memory, and line {} freed it before the kernel "
                       "ran.{}",
                       allocation->made.line, allocation->freed.value_or(Place{}).line, end),
                {},
                {},
                {},
                {{Remedy::Kind::FreeLater, allocation->freed.value_or(Place{}), launch.place}}};
    case Stray::OtherDevice:
        return {
            format("{} points to the memory of GPU {}", start, allocation->device),
            format("Line {0} allocated it while GPU {1} was current, but another GPU is current "
                   "at the launch on line {2}. Call cudaSetDevice({1}) before the launch, in the "
                   "host thread that makes it. Or, if the kernel should run where it does, copy "
                   "the data across or enable peer access.{3}",
                   allocation->made.line, allocation->device, launch.place.line, end),
            {},
            {},
            {},
            {{.kind = Remedy::Kind::OtherGpu,
              .place = launch.place,
              .extents = {allocation->device}}}};
    case Stray::InsideCopy:
        return {
            start + " does not point to GPU memory",
            "A kernel cannot reach the host's arrays, vectors or malloc memory." +
                likelyCause("a shallow copy. Copying a struct, or an array of pointers, to the "
                            "GPU copies the addresses in it, not what they point to. Give that "
                            "data a cudaMalloc of its own, and put the new address in the copy.") +
                (pointer.ends_with(']')
                     ? " A plain matrix such as int a[4][4] holds no pointers at all: pass it as "
                       "int*, and index it by row * width + column."
                     : "") +
                end};
    case Stray::Host:
        break;
    }
    return {start + " does not point to GPU memory",
            "A kernel cannot reach the host's arrays, vectors or malloc memory. Allocate with "
            "cudaMalloc, copy the data with cudaMemcpy, and pass that pointer." +
                end,
            {},
            {},
            {},
            {{Remedy::Kind::DeviceCopy, launch.place}}};
}

Words invalidFree(const LaunchContext& launch, ThreadRef thread) {
    return {subject(launch, thread) + " frees memory that is not its to free",
            "Device code can free only what malloc or new gave to device code, and only once."};
}

Words divisionByZero(const LaunchContext& launch, ThreadRef thread) {
    return {subject(launch, thread) + " divides an integer by zero",
            "A GPU does not stop for this. The quotient comes out as -1, the remainder as the "
            "number that was divided, and the kernel goes on with them."};
}

Words assertion(const LaunchContext& launch, ThreadRef thread, std::string_view condition) {
    return {condition.empty()
                ? subject(launch, thread) + " traps"
                : format("{} fails the assertion {}", subject(launch, thread), condition),
            "The kernel stops, and every later CUDA call fails."};
}

Words differentBarriers(const LaunchContext& launch, const Touch& one, const Touch& other) {
    const std::string first = subject(launch, one.thread);
    const std::string second = threadText(launch.shape, other.thread);
    const Place here = launch.siteOf(one).place;
    const Place there = launch.siteOf(other).place;
    std::string facts =
        format("{} waits on line {}, and {} on line {}", first, here.line, second, there.line);
    std::vector<Place> calls;
    if (here.line == there.line) {
        const std::vector<Place> ours = launch.facts->callsTo(one.site);
        const std::vector<Place> theirs = launch.facts->callsTo(other.site);
        const auto [our, their] =
            std::ranges::mismatch(ours, theirs, {}, &Place::line, &Place::line);
        facts = format("{} and {} come to line {} on different ways", first, second, here.line);
        if (our != ours.end() && their != theirs.end()) {
            calls = {*our, *their};
            facts += format(
                ": through the calls on line {} and line {}. Each call makes a barrier of its own",
                our->line, their->line);
        }
    }
    return {
        format("Threads of block {} wait at different barriers",
               positionText(launch.shape.grid, one.thread.block)),
        facts +
            ". All threads of a block must reach the same __syncthreads(); otherwise a GPU can "
            "hang or go on too early. Move the barrier out of the branch or loop that parts them.",
        calls,
        topicsOf(launch, {"barriers"}),
        {},
        {{Remedy::Kind::CommonBarrier}}};
}

Words barrierAfterExit(const LaunchContext& launch, uint64_t block, uint32_t exited) {
    return {format("{} of the {} threads of block {} never reach this barrier", exited,
                   launch.shape.block.count(), positionText(launch.shape.grid, block)),
            "An if, a loop or a return takes them past it, to the kernel's end. Current GPUs let "
            "the others go on, but CUDA asks that all threads of a block reach a __syncthreads(). "
            "Move the barrier out of the if, and keep only the work inside.",
            {},
            topicsOf(launch, {"barriers"}),
            {},
            {{Remedy::Kind::CommonBarrier}}};
}

Words laneNeverArrives(const LaunchContext& launch, ThreadRef waiting, ThreadRef missing,
                       uint32_t mask) {
    return {format("{} waits for thread {}, which never makes this call", subject(launch, waiting),
                   positionText(launch.shape.block, missing.thread)),
            format("The mask {:#010x} names the lanes that must all make the call, and lane {} "
                   "has gone another way. Let the whole warp make the call, or compute the mask "
                   "with __ballot_sync before the branch.",
                   mask, missing.thread % lanesPerWarp),
            {},
            topicsOf(launch, {std::to_string(mask)})};
}

Words hang(const LaunchContext& launch, ThreadRef thread, Stall stall) {
    const std::string end = "\n\nOn a real GPU the program freezes at its next wait for the GPU.";
    if (stall == Stall::NoProgress) {
        return {subject(launch, thread) + " never leaves this loop",
                "Nothing in the loop changes its condition, so it stays true for ever. Check the "
                "condition, and the step that should bring it to an end." +
                    end,
                {},
                {},
                {},
                {{Remedy::Kind::LoopEnd}}};
    }
    if (stall == Stall::TimeLimit) {
        return {subject(launch, thread) + " was still waiting in this loop when the run ended",
                "It waits for a value in memory, and no other thread was still at work. A lock may "
                "not be released on every path, or the thread that should give the signal may be "
                "held at a barrier, or not have started."};
    }
    return {subject(launch, thread) + " waits in this loop for ever",
            (stall == Stall::TooManyBlocks
                 ? "It waits for blocks that have not started. A GPU holds only so many blocks at "
                   "a time, and the others start only when those end. Blocks that must wait for "
                   "each other belong in separate launches."
                 : "It waits for a value in memory, and every thread that could change that value "
                   "has ended or is waiting too. A lock may not be released on every path, or "
                   "the thread that should give the signal may be held at a barrier.") +
                end};
}

Words callerNotInMask(const LaunchContext& launch, ThreadRef caller, uint32_t mask) {
    return {subject(launch, caller) + " makes a warp call whose mask leaves it out",
            format("It is lane {} of its warp, and the mask is {:#010x}. Every lane that makes the "
                   "call must have its own bit in the mask.",
                   caller.thread % lanesPerWarp, mask),
            {},
            topicsOf(launch, {std::to_string(mask)})};
}

}  // namespace warplens::wording
