// Streams and events. Work runs as soon as it is submitted, and clocks say what a GPU would have
// guaranteed of its order, from which a missing wait is found whatever the timing.
#pragma once

#include "engine/checks/host_wording.h"
#include "engine/host/threads.h"

#include <unordered_map>

namespace warplens {

struct Stream {
    enum class Kind : uint8_t { Legacy, Blocking, NonBlocking };

    uint32_t number = 0;
    int device = 0;
    Kind kind = Kind::Legacy;
    /// All its work so far, and what that waits for.
    Clock clock;
    /// It changes no order that a program can count on.
    int priority = 0;
};

struct Work {
    Stamp stamp;
    /// Itself, and all that is over before it starts.
    Clock clock;
};

class Timeline {
public:
    Timeline(Threads& hostThreads, Findings& sink) : threads(hostThreads), findings(sink) {}

    Stream& create(int device, Stream::Kind kind);
    Stream& legacy(int device);

    /// Runs `job` now, unless it is ordered after a kernel that is waiting. With `mayWait`, it
    /// gets a stack of its own to wait on.
    void submit(Stream& stream, std::function<void(const Work&)> job, bool mayWait = false);
    /// From inside such a job: true once something else has happened, false if nothing ever will.
    bool awaitOthers();
    /// Tells the jobs that wait that memory may have changed.
    void noteChange() { ++changes; }

    /// The current host thread waits for this much.
    void await(const Clock& clock);
    /// All that has been submitted to a GPU, or to any where it is negative.
    [[nodiscard]] Clock submitted(int device) const;
    [[nodiscard]] bool isOver(const Clock& clock) const;

    /// Checks what a job touches against the work that nothing orders it after, and keeps it.
    void use(const Work& work, const Allocation& allocation, std::string_view name, Overlap how,
             ByteRanges ranges);
    /// Checks what the current host thread touches. One that `polls` learns of the work that it
    /// sees.
    void hostUse(const Allocation& allocation, const std::function<std::string()>& name,
                 const Overlap& how, ByteRange range, bool polls);
    [[nodiscard]] bool hasUses() const { return !uses.empty(); }
    /// No work is under way, and the host knows that of all.
    [[nodiscard]] bool isIdle() const { return !hasUses() && unfinished.empty(); }
    void forget(const Allocation& allocation) {
        uses.erase(&allocation);
        gaps.erase(&allocation);
    }

private:
    struct Use {
        Work work;
        Overlap how;
        ByteRanges ranges;
    };

    /// Bytes that one host thread can read, or write, without meeting any use.
    struct Gap {
        const HostThread* thread = nullptr;
        ByteRange range;
    };

    void report(const Use& earlier, const Overlap& later, const std::function<std::string()>& name);

    Threads& threads;
    Findings& findings;
    std::deque<Stream> streams;
    std::map<int, Stream*> legacyStreams;
    std::list<Stamp> unfinished;
    uint64_t changes = 0;
    /// Those that some host thread does not know to be over.
    std::unordered_map<const Allocation*, std::vector<Use>> uses;
    /// Around the host's latest read and write, so that a loop need not search the uses each time.
    std::unordered_map<const Allocation*, std::array<Gap, 2>> gaps;
};

}  // namespace warplens
