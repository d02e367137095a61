// The bytes of an array, which of them hold a value, and who touched them last.
#pragma once

#include "engine/memory/shadow.h"

#include <span>

namespace warplens {

class Storage {
public:
    enum class Start : uint8_t { Unset, Zeroed };
    /// A byte's state; the other is 0.
    static constexpr uint8_t isSet = 0xff;

    /// A copy on a real GPU.
    class Remote {
    public:
        virtual ~Remote() = default;
        /// `toStates` may be null.
        virtual void fetch(uint8_t* toData, uint8_t* toStates, uint64_t bytes) = 0;
    };
    /// Where the latest bytes are. Asking for them brings them here, and outdates the copy.
    enum class Home : uint8_t { Untouched, Here, Both, Remote };

    Storage() = default;
    Storage(uint64_t bytes, Start from, Touching touching = Touching::Dense);
    /// Over memory that belongs to the host program, whose bytes stay as they are.
    Storage(uint8_t* borrowed, uint64_t bytes, Start from = Start::Zeroed);

    [[nodiscard]] uint8_t* data() const { return comeHome()->start; }
    [[nodiscard]] uint64_t size() const { return length; }
    /// One for each byte; null once all are set.
    [[nodiscard]] uint8_t* states() const { return comeHome()->ownStates.get(); }
    [[nodiscard]] bool hasStates() const { return ownStates != nullptr; }
    [[nodiscard]] bool allSet(uint64_t offset, uint64_t bytes) const;

    void markSet(uint64_t offset, uint64_t bytes);
    void setStates(uint64_t offset, std::span<const uint8_t> fresh);
    /// As new, for the next block's shared memory.
    void forget();
    /// Drops the states where kernels have set every byte, which speeds up the next ones.
    void settle();

    Shadow shadow;
    std::unique_ptr<Remote> remote;
    mutable Home home = Home::Untouched;

private:
    [[nodiscard]] const Storage* comeHome() const {
        if (home != Home::Here) [[unlikely]] {
            fetch();
        }
        return this;
    }
    void fetch() const;

    Pages ownData;
    Pages ownStates;
    uint8_t* start = nullptr;
    uint64_t length = 0;
    /// All before this are known to be set.
    uint64_t setPrefix = 0;
};

}  // namespace warplens
