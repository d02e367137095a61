#include "engine/checks/race_causes.h"

#include "engine/checks/index_causes.h"

#include <fmt/ranges.h>

namespace warplens::causes {
namespace {

using fmt::format;
using Kind = Remedy::Kind;

Cause missingBarrier(const LaunchContext& launch, const Passage& passage, const Array& array,
                     bool inOneWarp) {
    const Site& first = (*launch.sites)[passage.first];
    const Site& second = (*launch.sites)[passage.second];
    const bool oneStatement =
        first.place.line == second.place.line && first.kind == AccessKind::Read;
    constexpr std::string_view where = "where every thread of the block passes, outside any if";
    // Where only one warp comes by, no barrier for the whole block can stand.
    const auto withEither = [&](std::initializer_list<Remedy> ways) {
        std::vector<Remedy> remedies;
        for (const char* barrier : {"__syncthreads", inOneWarp ? "__syncwarp" : ""}) {
            for (Remedy remedy : *barrier != '\0' ? ways : std::initializer_list<Remedy>()) {
                remedy.name = barrier;
                remedies.push_back(std::move(remedy));
            }
        }
        return remedies;
    };
    const Remedy atLoopEnd{Kind::LoopBarrier, passage.openLoop};
    const Remedy between{Kind::Barrier, first.place, second.place};
    const Remedy split{Kind::SplitStatement, second.place, {}, array.type.name};
    if (first.isVolatile && second.isVolatile && inOneWarp) {
        return {"the code counts on a warp's threads running in step, and volatile does not make "
                "them. Put __syncwarp() between each step's reads and its writes, and between the "
                "steps.",
                withEither({split})};
    }
    if (passage.openLoop.line != 0 && (oneStatement || !passage.isOpen)) {
        return {format("a barrier is missing inside the loop of line {}: a thread can start its "
                       "next round while others are still in this one. Put __syncthreads() at the "
                       "end of the loop's body, {}.",
                       passage.openLoop.line, where),
                oneStatement ? withEither({atLoopEnd, split}) : withEither({atLoopEnd})};
    }
    if (!passage.isOpen) {
        return {};
    }
    if (oneStatement) {
        return {
            format("line {} both reads other threads' elements and writes its own, with no "
                   "barrier between. Read into a variable, call __syncthreads(), and then write.",
                   first.place.line),
            withEither({split})};
    }
    // The way back through a loop may be open as well.
    Remedy both = between;
    both.loop = passage.openLoop;
    return {
        format("a barrier is missing between line {} and line {}. Put __syncthreads() there, {}.",
               first.place.line, second.place.line, where),
        passage.openLoop.line != 0 ? withEither({between, atLoopEnd, both})
                                   : withEither({between})};
}

bool isSameForAll(const IndexForm& form) {
    return form.isComplete && std::ranges::none_of(form.axes, &IndexPart::counts);
}

Cause sharedUpdate(const LaunchContext& launch, const Race& race, uint32_t store) {
    const IndexForm form = launch.facts->indexAt(store);

    // Each block's threads going through a common array, as when partial counts are merged.
    const bool isSameForBlocks = form.isComplete &&
                                 race.earlier.thread.block != race.later.thread.block &&
                                 std::ranges::none_of(form.axes, &IndexPart::blockStep);
    if (!isSameForAll(form) && !isSameForBlocks && !form.dependsOnData) {
        return {};
    }
    return {format("a plain update is a read and then a write, and {}. Make the update atomic, as "
                   "with {}.",
                   form.dependsOnData ? "the data can send several threads to one element"
                                      : "several threads share this element",
                   race.update == Update::Adds ? "atomicAdd"
                                               : "atomicMax, atomicMin or a loop around atomicCAS"),
            {{Kind::Atomic, (*launch.sites)[store].place}}};
}

}  // namespace

Cause ofRace(const LaunchContext& launch, const Race& race) {
    const CodeFacts& facts = *launch.facts;
    const Site& earlier = launch.siteOf(race.earlier);
    const Site& later = launch.siteOf(race.later);
    const Array& array = *race.later.array;
    const bool spansBlocks = race.earlier.thread.block != race.later.thread.block;
    const bool oneReads = earlier.kind == AccessKind::Read || later.kind == AccessKind::Read;
    const uint32_t store = earlier.kind == AccessKind::Read ? race.later.site : race.earlier.site;

    if (earlier.place.line == 0 || later.place.line == 0) {
        return {format("the functor uses {} while the library's call works on it, and a library "
                       "takes the elements in any order. Let the call write to another array.",
                       array.name)};
    }
    if (earlier.kind == AccessKind::Atomic && later.kind == AccessKind::Atomic) {
        return {"an atomic whose name ends in _block is atomic only within one block, and these "
                "threads are in two. Use the plain form."};
    }
    const std::array externs{facts.externNameAt(race.earlier.site),
                             facts.externNameAt(race.later.site)};
    if (!externs[0].empty() && !externs[1].empty() && externs[0] != externs[1]) {
        return {format("{} are the same memory: all extern __shared__ arrays start at one address. "
                       "Declare one, and point the other into it, behind the first one's elements.",
                       fmt::join(externs, " and "))};
    }
    if (Cause cause = ofSharedIndex(launch, store, array); !cause.empty()) {
        return cause;
    }
    const Signal signal =
        earlier.isVolatile ? Signal::None : facts.signalBetween(race.earlier.site, race.later.site);
    if (signal == Signal::PerBlock && spansBlocks) {
        return {"the lock or flag is __shared__, so each block has its own, and these threads are "
                "in two blocks. Put it in global memory, or make the update atomic."};
    }
    if (signal != Signal::None) {
        return {format(
            "a lock or a flag orders other memory only together with fences. The writer needs "
            "__threadfence() after it writes the data and before it sets the flag or unlocks. The "
            "other thread needs one after it sees the flag or takes the lock.{}",
            spansBlocks ? " Between blocks, __threadfence_block() is not enough." : "")};
    }
    const uint32_t load = earlier.kind == AccessKind::Read ? race.earlier.site : race.later.site;
    if (const Site& counter = (*launch.sites)[store];
        oneReads && counter.kind == AccessKind::Atomic && !counter.observes && store < load &&
        facts.feedsIndex(load) && isSameForAll(facts.indexAt(load))) {
        return {format(
            "the index is read back from the counter, which other threads change meanwhile. Use "
            "the value that the atomic on line {} returns: it differs for each thread.",
            counter.place.line)};
    }
    if (race.isUpdate()) {
        return sharedUpdate(launch, race, store);
    }
    if (array.space == Space::Shared && array.isSingle && !race.sameValue &&
        earlier.kind != AccessKind::Atomic && later.kind != AccessKind::Atomic &&
        (earlier.kind != later.kind || race.earlier.site == race.later.site) &&
        !facts.indexAt(store).isGuarded) {
        return {
            format("{} is __shared__, so a block has only one, and all its threads store to it. "
                   "If each needs its own, leave out __shared__. If they share it, let one "
                   "thread store it before a barrier.",
                   array.name)};
    }
    const Passage passage = facts.passage(race.earlier.site, race.later.site);
    if (const auto names = facts.namesOf(array.address); names.size() > 1 && oneReads) {
        return {format("{} are the same array in this launch, so results overwrite inputs that "
                       "other threads still need. Give the output an array of its own.",
                       fmt::join(names, " and "))};
    }
    // Other data would make the same race one between blocks, which no barrier mends.
    if (!spansBlocks && array.space == Space::Global && launch.shape.grid.count() > 1 &&
        facts.indexAt(store).dependsOnData) {
        return {};
    }
    if (spansBlocks) {
        return {
            passage.barrier.line == 0
                ? ""
                : format("the __syncthreads() on line {} holds only within each block, and these "
                         "threads are in different blocks. Only the end of a kernel is a "
                         "barrier for all: do the next step in another launch.",
                         passage.barrier.line)};
    }
    const bool inOneWarp =
        race.earlier.thread.thread / lanesPerWarp == race.later.thread.thread / lanesPerWarp;
    return race.earlier.site == race.later.site ? Cause()
                                                : missingBarrier(launch, passage, array, inOneWarp);
}

}  // namespace warplens::causes
