// The picture of one launch, with the look-ups that every view of it needs.
#pragma once

#include "engine/model/model.h"

#include <optional>
#include <utility>

namespace warplens {

/// Immutable. A "drawn thread" is numbered as in Access::thread, a "place" as in Access::array.
class Scene {
public:
    explicit Scene(Picture drawn);

    [[nodiscard]] const Picture& picture() const { return data; }
    [[nodiscard]] const Shape& shape() const { return data.launch->shape; }
    [[nodiscard]] const ArrayPicture& array(uint32_t place) const { return data.arrays[place]; }
    [[nodiscard]] uint32_t threadsPerBlock() const { return shape().block.count(); }
    [[nodiscard]] uint32_t drawnThreads() const { return activity.size(); }

    [[nodiscard]] bool draws(uint64_t block) const;
    [[nodiscard]] ThreadRef threadRef(uint32_t drawn) const;
    [[nodiscard]] std::optional<uint32_t> drawnThread(ThreadRef thread) const;
    [[nodiscard]] ElementRef elementRef(uint32_t place, int64_t index) const;
    [[nodiscard]] std::optional<uint32_t> placeOf(const ElementRef& element) const;
    /// Every array once: of a shared array, the copy of `block` where it has one.
    [[nodiscard]] std::vector<uint32_t> placesSeenFrom(uint64_t block) const;

    /// What the drawn threads touch of an array, rising.
    [[nodiscard]] const std::vector<int64_t>& touchedIndices(uint32_t place) const {
        return touched[place];
    }

    [[nodiscard]] bool isIdle(uint32_t drawn) const { return activity[drawn] == Activity::Idle; }
    [[nodiscard]] bool strays(uint32_t drawn) const { return activity[drawn] == Activity::Strays; }

private:
    enum class Activity : uint8_t { Idle, Inside, Strays };

    Picture data;
    std::vector<Activity> activity;
    std::vector<std::vector<int64_t>> touched;
};

/// What the picture knows of one element.
struct ElementState {
    bool outside = false;
    bool race = false;
    bool readUnset = false;
    bool neverWritten = false;
    /// The block that wrote it last.
    std::optional<uint32_t> writer;
    /// Null where it holds no value, or the picture does not reach it.
    const uint8_t* bytes = nullptr;
};

inline bool isOutside(const ArrayPicture& array, int64_t index) {
    return index < 0 || std::cmp_greater_equal(index, array.length);
}

void sortUnique(std::vector<int64_t>& numbers);

ElementState elementState(const ArrayPicture& array, int64_t index);

}  // namespace warplens
