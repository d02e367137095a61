// Reads out of an array's memory and race records what a launch has done to it so far.
#pragma once

#include "engine/checks/site.h"

namespace warplens {

/// The mistakes that a launch makes at an array's elements, in any block.
class Flags {
public:
    void add(const Array& array, int64_t index, Mark mark);
    [[nodiscard]] uint8_t at(uint64_t index) const { return inside ? inside.get()[index] : 0; }
    [[nodiscard]] std::unique_ptr<Stretches> stretchesOf(Mark mark) const;
    std::unique_ptr<Stretches> takeOutside();

private:
    void dropRepeats();

    Pages inside;
    int64_t lowest = INT64_MAX;
    int64_t highest = -1;
    std::vector<int64_t> outside;
    size_t distinctOutside = 0;
};

class ArrayReader {
public:
    /// As in ArrayPicture.
    struct Element {
        uint8_t marks = 0;
        uint8_t unsetFields = 0;
        uint32_t writerBlock = 0;
    };

    /// Records from before `firstMoment` are not the launch's.
    ArrayReader(const Array& read, const Flags& flagged, int32_t firstMoment)
        : array(read), storage(*read.storage), flags(flagged), floor(firstMoment) {}

    [[nodiscard]] Element at(uint64_t index) const;
    /// Fills the picture's vectors, from its `first` on.
    void cover(ArrayPicture& picture) const;
    /// What lies past the array's end counts as unset. Empty where the region is too large.
    [[nodiscard]] Patch patchOf(const ArrayRegion& region) const;
    [[nodiscard]] Patch patchOf(std::vector<int64_t> indices) const;
    /// For an array that the picture does not cover. Also finds out whether it is written at all.
    void survey(ArrayPicture& picture) const;

private:
    [[nodiscard]] Record<int32_t> writerOf(uint64_t index) const;
    [[nodiscard]] bool isUnset(uint64_t index, const Field& field) const;
    [[nodiscard]] bool isUnset(uint64_t index) const;
    void append(Patch& patch, uint64_t index, bool withWriter) const;

    const Array& array;
    const Storage& storage;
    const Flags& flags;
    int32_t floor;
};

}  // namespace warplens
