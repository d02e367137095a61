// Records the host's story: its allocations, copies, launches, waits and frees, and its mistakes
// with memory. Where the request wants none, every method returns at once.
#pragma once

#include "engine/runtime/host_ledger.h"
#include "engine/runtime/reporter.h"

namespace warplens {

class HostRecorder {
public:
    /// A CUDA call from its start to its end. Other threads may call meanwhile.
    struct OpenCall {
        HostEvent event;
        /// One for each of its uses.
        std::vector<Buffer> buffers;
        const Stream* stream = nullptr;
        std::optional<Stamp> work;
        Clock awaited;
        /// The cudaEvent_t that it records or waits for.
        const void* marker = nullptr;
    };

    HostRecorder(bool wanted, const HostSites& hostSites, const Threads& hostThreads,
                 HostMemory& hostMemory, Reporter& results);

    void beginCall(std::string_view name, int device);
    /// `error` is empty for success.
    void endCall(std::string_view error, int device);

    // What the open call does. `bytes` is 0 where it is not known.
    void uses(const Buffer& buffer, uint64_t address, uint64_t bytes, bool reads, bool writes,
              std::string parameter = {});
    /// Of the use with this address. Misuse::Other is a pitch that is too small.
    void blames(uint64_t address, Misuse misuse);
    void allocates(void** result);
    /// False where no story is recorded.
    bool launches(const std::string& kernel);
    void queues(const Stream& stream, std::optional<Stamp> work = {});
    void awaits(const Clock& clock);
    void marks(const void* marker);
    void createsStream(const Stream& stream, const void* result);

    /// Host code has put a pointer at `address`.
    void pointerSet(uint64_t address, uint32_t site);
    void variableEnds(uint64_t start, uint64_t bytes);
    /// By free or delete, whether that was right or not.
    void freed(const Buffer& buffer, uint64_t address, std::string_view how);
    /// The latest findings are about this access. A crash does not tell a read from a write.
    void mistake(const HostTouch& touch, bool isKindKnown = true);

private:
    [[nodiscard]] OpenCall* openCall();
    [[nodiscard]] OpenCall start(HostDeed deed, std::string_view name) const;
    static void addUse(OpenCall& call, const Buffer& buffer, uint64_t address, uint64_t bytes,
                       bool reads, bool writes);
    /// Whether the line may have another event with no finding.
    [[nodiscard]] bool hasRoom(uint32_t line) const;
    /// Adds what a shallow copy has brought to a launch's arrays. Such a use has no parameter, and
    /// the name of the array that leads to it.
    void addHostPointersInside(OpenCall& call) const;
    void close(OpenCall call);
    void noteWaits(const Clock& clock);
    int32_t placeOf(const Stream& stream);
    void send(bool isLast);

    bool isOn;
    const HostSites& sites;
    const Threads& threads;
    const HostMemory& memory;
    Reporter& reporter;
    HostStory story;
    HostLedger ledger;
    /// By thread: the calls that it is in, and its GPU.
    std::map<uint32_t, std::vector<OpenCall>> open;
    std::map<uint32_t, uint32_t> devices;
    /// By thread and line.
    std::map<std::pair<uint32_t, uint32_t>, uint32_t> eventCounts;
    std::set<uint32_t> failedLines;
    std::map<const Stream*, int32_t> streams;
    std::map<const void*, int32_t> records;
    /// The events whose work no thread has waited for.
    std::vector<std::pair<size_t, Stamp>> unawaited;
    size_t eventsSent = 0;
};

}  // namespace warplens
