#include "engine/checks/kernel_checks.h"

#include "engine/checks/coincidence.h"
#include "engine/checks/index_causes.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostElements = 16;

std::string_view kindOf(Stray why) {
    switch (why) {
    case Stray::Null:
    case Stray::Unset:
        return kinds::nullPointer;
    case Stray::Freed:
        return kinds::useAfterFree;
    case Stray::OtherDevice:
        return kinds::wrongDevice;
    default:
        return kinds::hostPointerOnDevice;
    }
}

/// A library's kernels load structs word by word, with the gaps that follow their fields.
bool mayBePadding(const Touch& touch) {
    constexpr int64_t widestGap = 16;
    const uint8_t* states =
        touch.array->storage != nullptr ? touch.array->storage->states() : nullptr;
    return states != nullptr && std::any_of(states + std::max<int64_t>(touch.offset - widestGap, 0),
                                            states + touch.offset + touch.bytes,
                                            [](uint8_t state) { return state != 0; });
}

}  // namespace

Place KernelChecks::placeOf(const Touch& touch) const {
    const Place own = launch.siteOf(touch).place;
    return own.line != 0 ? own : launch.place;
}

template <typename Say>
Finding& KernelChecks::add(std::string_view kind, Severity severity, const Touch& touch,
                           const Say& say) {
    expectTurn();
    Finding& finding = findings.add(kind, severity, placeOf(touch), [&](Finding& fresh) {
        fresh.launch = static_cast<int32_t>(launch.number);
        fresh.threads = {touch.thread};
        findings.say(fresh, say(fresh));
        Findings::relate(fresh, launch.place);
    });
    finding.count += repeats - 1;
    auto& elements = finding.elements;
    if (touch.array != nullptr && touch.array->space != Space::Local &&
        elements.size() < mostElements && std::cmp_equal(finding.launch, launch.number) &&
        std::ranges::find(elements, touch.element()) == elements.end()) {
        elements.push_back(touch.element());
    }
    return finding;
}

bool KernelChecks::wrapsAround(const Touch& touch) {
    const auto [known, isNew] = wrapping.try_emplace({touch.site, touch.array->id});
    if (isNew) {
        known->second = causes::wrapsAround(launch, touch.site, *touch.array);
    }
    return known->second;
}

void KernelChecks::outOfBounds(const Touch& touch) {
    expectTurn();
    if (observer != nullptr) {
        observer->flagged(touch, Mark::Outside);
    }
    if (touch.array->space == Space::Shared && launch.siteOf(touch).kind == AccessKind::Write) {
        overrunArrays.insert(touch.array->id);
    }
    add(kinds::outOfBounds, Severity::Error, touch, [&](Finding& finding) {
        Findings::relate(finding, touch.array->place);
        return wording::outOfBounds(launch, touch);
    });
}

void KernelChecks::misaligned(const Touch& touch) {
    if (observer != nullptr) {
        observer->faulted(touch);
    }
    add(kinds::misalignedAccess, Severity::Error, touch,
        [&](Finding&) { return wording::misaligned(launch, touch); });
}

void KernelChecks::unsetRead(const Touch& touch) {
    expectTurn();
    if (launch.siteOf(touch).scalar == Scalar::Pointer) {
        unsetPointerHolders.emplace(touch.thread.block, touch.thread.thread);
    }
    if (touch.array == nullptr) {
        add(kinds::uninitializedRead, Severity::Error, touch,
            [&](Finding&) { return wording::unsetVariable(launch, touch); });
        return;
    }
    if (touch.array->space == Space::Shared && overrunArrays.contains(touch.array->id)) {
        return;
    }
    const bool librarysOwn = launch.siteOf(touch).inLibrary && touch.array->hidden;
    if (librarysOwn || (launch.siteOf(touch).place.line == 0 && mayBePadding(touch)) ||
        racingReads.contains(touch.site)) {
        return;
    }
    if (observer != nullptr) {
        observer->flagged(touch, Mark::ReadUnset);
    }
    add(kinds::uninitializedRead, Severity::Error, touch, [&](Finding& finding) {
        Findings::relate(finding, touch.array->place);
        if (touch.array->allocation != nullptr) {
            Findings::relate(finding, touch.array->allocation->filled);
        }
        return wording::unsetElement(launch, touch);
    });
}

void KernelChecks::race(const Race& race) {
    expectTurn();
    const Site& earlier = launch.siteOf(race.earlier);
    const Site& later = launch.siteOf(race.later);
    // A library's kernels order their blocks by means that only their authors can vouch for.
    const bool inLibraryKernel = earlier.place.line == 0 && later.place.line == 0;
    if (earlier.inLibrary && later.inLibrary && (race.later.array->hidden || inLibraryKernel)) {
        return;
    }
    // The finding stands at the plain store, or at the upper of two.
    const auto rank = [](const Site& site) {
        return std::tuple(site.kind != AccessKind::Write, site.kind != AccessKind::Atomic,
                          site.place.line);
    };
    const bool earlierLeads = rank(earlier) < rank(later);
    const Touch& lead = earlierLeads ? race.earlier : race.later;
    const Touch& other = earlierLeads ? race.later : race.earlier;

    // An update of unset bytes is a mistake of its own, which no order would mend.
    const bool otherReads = launch.siteOf(other).kind == AccessKind::Read ||
                            (launch.siteOf(other).kind == AccessKind::Atomic &&
                             launch.siteOf(lead).kind == AccessKind::Write);
    if (otherReads && earlier.place != later.place && racingReads.insert(other.site).second) {
        findings.withdraw(kinds::uninitializedRead, placeOf(other));
    }
    if (observer != nullptr) {
        observer->flagged(race.later, Mark::Race);
    }
    const auto intended = [](const Site& site) {
        return site.isVolatile || site.kind == AccessKind::Atomic;
    };
    // The overrun tells of that mistake.
    if (wrapsAround(race.earlier) && wrapsAround(race.later)) {
        return;
    }
    // Two atomics race only where their scope is too narrow, and then updates are lost.
    const bool bothAtomic = earlier.kind == AccessKind::Atomic && later.kind == AccessKind::Atomic;
    const bool mild = race.sameValue || (intended(earlier) && intended(later) && !bothAtomic);
    Finding& finding =
        add(kinds::dataRace, mild ? Severity::Warning : Severity::Error, lead, [&](Finding& fresh) {
            fresh.threads = {race.earlier.thread, race.later.thread};
            Findings::relate(fresh, placeOf(other));
            Race judged = race;
            judged.update = bothAtomic ? Update::Replaces
                                       : launch.facts->updates(race.earlier.site, race.later.site);
            return wording::race(launch, judged);
        });
    Findings::relate(finding, placeOf(other));
}

void KernelChecks::strayPointer(const Touch& touch, Stray why, std::string_view pointer,
                                const Allocation* allocation) {
    if (observer != nullptr) {
        observer->faulted(touch);
    }
    if (why == Stray::Null &&
        unsetPointerHolders.contains({touch.thread.block, touch.thread.thread})) {
        why = Stray::Unset;
    }
    add(kindOf(why), Severity::Error, touch, [&](Finding& finding) {
        if (allocation != nullptr) {
            Findings::relate(finding, allocation->made);
            Findings::relate(finding, allocation->freed.value_or(Place{}));
        }
        return wording::strayPointer(launch, touch, why, pointer, allocation);
    });
}

void KernelChecks::invalidFree(const Touch& touch) {
    add(kinds::invalidFree, Severity::Error, touch,
        [&](Finding&) { return wording::invalidFree(launch, touch.thread); });
}

void KernelChecks::divisionByZero(const Touch& touch) {
    add(kinds::divisionByZero, Severity::Error, touch,
        [&](Finding&) { return wording::divisionByZero(launch, touch.thread); });
}

void KernelChecks::assertion(const Touch& touch, std::string_view condition) {
    add(kinds::assertion, Severity::Error, touch,
        [&](Finding&) { return wording::assertion(launch, touch.thread, condition); });
}

void KernelChecks::differentBarriers(const Touch& one, const Touch& other) {
    const auto [upper, lower] = std::minmax(
        one, other, [&](const Touch& a, const Touch& b) { return placeOf(a) < placeOf(b); });
    add(kinds::barrierDivergence, Severity::Error, upper, [&](Finding& finding) {
        finding.threads.push_back(lower.thread);
        Findings::relate(finding, placeOf(lower));
        return wording::differentBarriers(launch, upper, lower);
    });
}

void KernelChecks::barrierAfterExit(const Touch& waiting, uint32_t exited) {
    if (!launch.siteOf(waiting).inLibrary) {
        add(kinds::barrierDivergence, Severity::Warning, waiting, [&](Finding&) {
            return wording::barrierAfterExit(launch, waiting.thread.block, exited);
        });
    }
}

void KernelChecks::laneNeverArrives(const Touch& waiting, ThreadRef missing, uint32_t mask) {
    add(kinds::warpMask, Severity::Error, waiting, [&](Finding& finding) {
        finding.threads.push_back(missing);
        return wording::laneNeverArrives(launch, waiting.thread, missing, mask);
    });
}

void KernelChecks::hang(const Touch& stuck, Stall stall) {
    add(kinds::hang, Severity::Error, stuck,
        [&](Finding&) { return wording::hang(launch, stuck.thread, stall); });
}

void KernelChecks::stored(const Array& array) {
    noteCoincidence(findings, launch, array);
}

void KernelChecks::callerNotInMask(const Touch& caller, uint32_t mask) {
    add(kinds::warpMask, Severity::Error, caller,
        [&](Finding&) { return wording::callerNotInMask(launch, caller.thread, mask); });
}

}  // namespace warplens
