// The buffers and the pointer variables of the host's story, and which points at which.
#pragma once

#include "engine/runtime/host_memory.h"

namespace warplens {

class HostLedger {
public:
    HostLedger(HostStory& told, const HostMemory& hostMemory, const Threads& hostThreads)
        : story(told), memory(hostMemory), threads(hostThreads) {}

    /// The buffer's place in the story; none where it is not listed.
    [[nodiscard]] std::optional<uint32_t> placeOf(const Buffer& buffer) const;
    /// Lists it from the next event on, unless it is listed already or there is no room.
    std::optional<uint32_t> list(const Buffer& buffer);
    /// The listed buffers that have not been freed.
    [[nodiscard]] std::vector<Buffer> liveBuffers() const;

    /// Fills in the index of "parts[…]".
    [[nodiscard]] std::string nameAt(uint64_t address, std::string name) const;
    /// From now on the pointer at `address` is watched. It is `ownLocal` where it is a global
    /// variable, whose function is empty, or the current thread will tell of its end. True where it
    /// has left a buffer, or come to one.
    bool watch(uint64_t address, const std::string& name, const std::string& function,
               bool ownLocal);
    void drop(uint64_t start, uint64_t bytes);

    /// Notes what has become of buffers and pointers by the story's last event.
    void catchUp(bool withPointers);

private:
    struct Holder {
        uint64_t address = 0;
        bool ownLocal = false;
        bool exists = true;
        uint64_t value = 0;
        PointerChange aim;
        PointerChange told;
    };

    [[nodiscard]] bool isReadable(const Holder& holder) const;
    void takeAim(Holder& holder) const;

    HostStory& story;
    const HostMemory& memory;
    const Threads& threads;
    /// As the story's buffers and pointers.
    std::vector<uint64_t> starts;
    std::vector<Holder> holders;
};

/// For a pointer at something that is not listed.
Aim aimOutside(const Buffer& buffer, uint64_t address);

}  // namespace warplens
