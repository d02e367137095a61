// What a block that runs ahead of its turn does to the global arrays that the launch may write. It
// changes nothing: its own stores lie over the memory, and all its accesses wait in order for the
// turn, when they are checked like any others.
#pragma once

#include "engine/emulator/lane_access.h"

#include <unordered_map>

namespace warplens {

class BlockDraft {
public:
    /// These throw NeedsItsTurn for what cannot be put off. Null states are all set.
    void load(const LaneAccess& access, uint32_t lane, uint32_t offset, void* value,
              uint8_t* states);
    void store(const LaneAccess& access, uint32_t lane, uint32_t offset, const void* value,
               const uint8_t* states);

    /// For an array with ReadMarks, which the launch cannot write.
    void mark(const Array& array, uint32_t offset, uint32_t bytes);

    /// Whether all that it read is still so.
    [[nodiscard]] bool holds() const;
    /// For a block that has just been started on the launch's own machine.
    void commit(Block& block) const;

    /// How often the clock ticked after the block's start.
    int32_t ticks = 0;
    bool isComplete = false;

private:
    static constexpr uint32_t lineBytes = 16;
    using Bytes = std::array<uint8_t, lineBytes>;

    struct Contents {
        Bytes values{};
        Bytes states{};
    };
    struct Line {
        const Array* array = nullptr;
        uint32_t offset = 0;
        /// A bit for each byte that was stored, and for each that was read before that.
        uint32_t stored = 0;
        uint32_t relied = 0;
        Contents found;
        Contents own;
    };
    struct Access {
        uint64_t address;
        uint32_t offset;
        uint32_t site;
        uint16_t thread;
        uint16_t bytes;
        /// From the block's start.
        Moment moment;
        Contents stored;
    };

    struct Marked {
        const Array* array;
        uint32_t offset;
        uint32_t bytes;
    };

    static Contents contentsOf(const Array& array, uint32_t offset);
    Line& enter(const LaneAccess& access, uint32_t lane, uint32_t offset);

    std::unordered_map<uint64_t, Line> lines;
    std::vector<Access> accesses;
    std::vector<Marked> marked;
};

/// Leaves an array's ReadMarks, at once or else through the draft.
struct ReadMarker {
    [[gnu::always_inline]] void mark(uint32_t offset, uint32_t bytes) const {
        if (draft == nullptr) {
            array.preparedMarks().mark(offset, bytes);
        } else if (!array.readMarks->hasAll(offset, bytes)) {
            draft->mark(array, offset, bytes);
        }
    }

    const Array& array;
    BlockDraft* draft;
};

}  // namespace warplens
