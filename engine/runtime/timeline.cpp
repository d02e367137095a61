#include "engine/runtime/timeline.h"

#include <ranges>

namespace warplens {

Stream& Timeline::create(int device, Stream::Kind kind) {
    return streams.emplace_back(Stream{static_cast<uint32_t>(streams.size()), device, kind});
}

Stream& Timeline::legacy(int device) {
    Stream*& stream = legacyStreams[device];
    if (stream == nullptr) {
        stream = &create(device, Stream::Kind::Legacy);
    }
    return *stream;
}

void Timeline::submit(Stream& stream, std::function<void(const Work&)> job, bool mayWait) {
    stream.clock.join(threads.current().clock);
    if (stream.kind == Stream::Kind::Blocking) {
        stream.clock.join(legacy(stream.device).clock);
    } else if (stream.kind == Stream::Kind::Legacy) {
        for (const Stream& other : streams) {
            if (other.device == stream.device && other.kind == Stream::Kind::Blocking) {
                stream.clock.join(other.clock);
            }
        }
    }
    const Clock before = stream.clock;
    const Stamp stamp = stream.clock.advance(stream.number);
    const Work work{stamp, stream.clock};
    if (!mayWait && isOver(before)) {
        job(work);
        noteChange();
        return;
    }
    const auto entry = unfinished.insert(unfinished.end(), stamp);
    threads.visit(threads.spawn(
        [this, before, work, entry, job = std::move(job)] {
            threads.waitUntil([&] { return isOver(before); });
            job(work);
            unfinished.erase(entry);
            noteChange();
        },
        true));
}

bool Timeline::awaitOthers() {
    return threads.waitWhileOthersRun([this, seen = changes] { return changes != seen; });
}

bool Timeline::isOver(const Clock& clock) const {
    return std::ranges::none_of(unfinished, [&](Stamp stamp) { return clock.covers(stamp); });
}

Clock Timeline::submitted(int device) const {
    Clock all;
    for (const Stream& stream : streams) {
        if (device < 0 || stream.device == device) {
            all.join(stream.clock);
        }
    }
    return all;
}

void Timeline::await(const Clock& clock) {
    threads.current().clock.join(clock);
    threads.waitUntil([&] { return isOver(clock); });
    const auto isSettled = [&](const Use& use) {
        return std::ranges::all_of(threads.alive, [&](const HostThread* thread) {
            return thread->clock.covers(use.work.stamp);
        });
    };
    for (auto entry = uses.begin(); entry != uses.end();) {
        std::erase_if(entry->second, isSettled);
        entry = entry->second.empty() ? uses.erase(entry) : std::next(entry);
    }
}

void Timeline::report(const Use& earlier, const Overlap& later,
                      const std::function<std::string()>& name) {
    if (!earlier.how.writes) {
        // It only seemed to read unset bytes because it ran first here.
        findings.withdraw(kinds::uninitializedRead, earlier.how.access);
    }
    const Place place = later.access.line != 0 ? later.access : later.call;
    findings.add(kinds::missingSync, Severity::Error, place, [&](Finding& finding) {
        Overlap work = earlier.how;
        if (std::ranges::all_of(streams, [](const Stream& stream) { return stream.device == 0; })) {
            work.gpu.reset();
        }
        findings.say(finding, wording::missingSync(name(), work, later));
    });
}

void Timeline::use(const Work& work, const Allocation& allocation, std::string_view name,
                   Overlap how, ByteRanges ranges) {
    const Stream& stream = streams[work.stamp.stream];
    how.inDefaultStream = stream.kind == Stream::Kind::Legacy;
    how.inNonBlockingStream = stream.kind == Stream::Kind::NonBlocking;
    how.gpu = stream.device;
    gaps.erase(&allocation);
    std::vector<Use>& earlier = uses[&allocation];
    const auto clash = std::ranges::find_if(earlier, [&](const Use& use) {
        return (how.writes || use.how.writes) && !(how.isAtomic && use.how.isAtomic) &&
               !work.clock.covers(use.work.stamp) && firstShared(use.ranges, ranges);
    });
    if (clash != earlier.end()) {
        // One missing wait is one mistake, however many later steps suffer from it.
        report(*clash, how, [&] { return std::string(name); });
        earlier.erase(clash);
    }
    std::erase_if(earlier, [&](const Use& use) {
        return use.work.stamp.stream == work.stamp.stream && use.how.writes == how.writes &&
               use.how.isAtomic == how.isAtomic && use.ranges == ranges;
    });
    earlier.push_back({work, std::move(how), std::move(ranges)});
}

void Timeline::hostUse(const Allocation& allocation, const std::function<std::string()>& name,
                       const Overlap& how, ByteRange range, bool polls) {
    const auto found = uses.find(&allocation);
    if (found == uses.end()) {
        return;
    }
    Gap& gap = gaps[&allocation].at(how.writes ? 1 : 0);
    if (gap.thread == &threads.current() && gap.range.start <= range.start &&
        range.end <= gap.range.end) {
        return;
    }
    gap = {&threads.current(), {0, UINT64_MAX}};
    Clock& known = threads.current().clock;
    // The latest first, since it is what the host should have waited for.
    for (const Use& use : std::views::reverse(found->second)) {
        if (!(how.writes || use.how.writes) || known.covers(use.work.stamp)) {
            continue;
        }
        const auto next = std::ranges::upper_bound(use.ranges, range.start, {}, &ByteRange::end);
        if (next != use.ranges.end() && next->start < range.end) {
            if (!polls) {
                report(use, how, name);
            }
            // From here on the host is taken to have waited, so that one mistake is one finding.
            known.join(use.work.clock);
            continue;
        }
        if (next != use.ranges.end()) {
            gap.range.end = std::min(gap.range.end, next->start);
        }
        if (next != use.ranges.begin()) {
            gap.range.start = std::max(gap.range.start, std::prev(next)->end);
        }
    }
}

}  // namespace warplens
