#include "engine/checks/race_causes.h"

#include "engine/checks/index_causes.h"

#include <fmt/ranges.h>

namespace warplens::causes {
namespace {

using fmt::format;

std::string missingBarrier(const LaunchContext& launch, const Passage& passage, bool inOneWarp) {
    const Site& first = (*launch.sites)[passage.first];
    const Site& second = (*launch.sites)[passage.second];
    const bool oneStatement =
        first.place.line == second.place.line && first.kind == AccessKind::Read;
    constexpr std::string_view where = "where every thread of the block passes, outside any if";
    if (first.isVolatile && second.isVolatile && inOneWarp) {
        return "the code counts on a warp's threads running in step, and volatile does not make "
               "them. Put __syncwarp() between each step's reads and its writes, and between the "
               "steps.";
    }
    if (passage.openLoop.line != 0 && (oneStatement || !passage.isOpen)) {
        return format("a barrier is missing inside the loop of line {}: a thread can start its "
                      "next round while others are still in this one. Put __syncthreads() at the "
                      "end of the loop's body, {}.",
                      passage.openLoop.line, where);
    }
    if (!passage.isOpen) {
        return {};
    }
    if (oneStatement) {
        return format(
            "line {} both reads other threads' elements and writes its own, with no "
            "barrier between. Read into a variable, call __syncthreads(), and then write.",
            first.place.line);
    }
    return format(
        "a barrier is missing between line {} and line {}. Put __syncthreads() there, {}.",
        first.place.line, second.place.line, where);
}

std::string sharedUpdate(const LaunchContext& launch, const Race& race, uint32_t store) {
    const IndexForm form = launch.facts->indexAt(store);
    const bool isSameForAll =
        form.isComplete && std::ranges::none_of(form.axes, &IndexPart::counts);
    // Each block's threads going through a common array, as when partial counts are merged.
    const bool isSameForBlocks = form.isComplete &&
                                 race.earlier.thread.block != race.later.thread.block &&
                                 std::ranges::none_of(form.axes, &IndexPart::blockStep);
    if (!isSameForAll && !isSameForBlocks && !form.dependsOnData) {
        return {};
    }
    return format("a plain update is a read and then a write, and {}. Make the update atomic, as "
                  "with atomicAdd.",
                  form.dependsOnData ? "the data can send several threads to one element"
                                     : "several threads share this element");
}

}  // namespace

std::string ofRace(const LaunchContext& launch, const Race& race) {
    const CodeFacts& facts = *launch.facts;
    const Site& earlier = launch.siteOf(race.earlier);
    const Site& later = launch.siteOf(race.later);
    const Array& array = *race.later.array;
    const bool spansBlocks = race.earlier.thread.block != race.later.thread.block;
    const bool oneReads = earlier.kind == AccessKind::Read || later.kind == AccessKind::Read;
    const uint32_t store = earlier.kind == AccessKind::Read ? race.later.site : race.earlier.site;

    if (earlier.kind == AccessKind::Atomic && later.kind == AccessKind::Atomic) {
        return "an atomic whose name ends in _block is atomic only within one block, and these "
               "threads are in two. Use the plain form.";
    }
    if (std::string cause = ofSharedIndex(launch, store, array); !cause.empty()) {
        return cause;
    }
    if (!earlier.isVolatile && facts.signalsBetween(race.earlier.site, race.later.site)) {
        return format("a lock or a flag orders other memory only together with fences. The thread "
                      "that gives way needs __threadfence() before it signals, and the one that "
                      "waits needs one afterwards.{}",
                      spansBlocks ? " Between blocks, __threadfence_block() is not enough." : "");
    }
    if (race.isUpdate) {
        return sharedUpdate(launch, race, store);
    }
    const Passage passage = facts.passage(race.earlier.site, race.later.site);
    if (const auto names = facts.namesOf(array.address); names.size() > 1 && oneReads) {
        return format("{} are the same array in this launch, so results overwrite inputs that "
                      "other threads still need. Give the output an array of its own.",
                      fmt::join(names, " and "));
    }
    if (spansBlocks) {
        return passage.barrier.line == 0
                   ? ""
                   : format(
                         "the __syncthreads() on line {} holds only within each block, and these "
                         "threads are in different blocks. Only the end of a kernel is a "
                         "barrier for all: do the next step in another launch.",
                         passage.barrier.line);
    }
    const bool inOneWarp =
        race.earlier.thread.thread / lanesPerWarp == race.later.thread.thread / lanesPerWarp;
    return race.earlier.site == race.later.site ? "" : missingBarrier(launch, passage, inOneWarp);
}

}  // namespace warplens::causes
