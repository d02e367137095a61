// The picture of one launch, with the look-ups that every view of it needs.
#pragma once

#include "engine/model/model.h"

#include <memory>
#include <optional>
#include <utility>

namespace warplens {

/// Where a thread stands at a step. Ready: its warp is not the one that runs. MaskedOff: its warp
/// runs this line without it.
enum class LaneState : uint8_t { NotStarted, Ready, Running, MaskedOff, Waiting, Ended };

/// What one step of a launch does.
struct StepState {
    /// By drawn thread.
    std::vector<LaneState> lanes;
    std::vector<Access> accesses;
};

/// Immutable. A "drawn thread" is numbered as in Access::thread, a "place" as in Access::array.
class Scene {
public:
    explicit Scene(Picture drawn);
    /// The launch of `whole` at one step, after which its arrays are as given.
    Scene(const Scene& whole, std::vector<ArrayPicture> arrays, StepState now);

    /// Null for the state after the launch.
    [[nodiscard]] const StepState* step() const { return stepState ? &*stepState : nullptr; }
    /// The two differ in their step at most.
    [[nodiscard]] bool isSameLaunch(const Scene& other) const { return touched == other.touched; }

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
        return (*touched)[place];
    }

    [[nodiscard]] bool isIdle(uint32_t drawn) const { return activity[drawn] == Activity::Idle; }
    [[nodiscard]] bool strays(uint32_t drawn) const { return activity[drawn] == Activity::Strays; }

private:
    enum class Activity : uint8_t { Idle, Inside, Strays };

    Picture data;
    std::vector<Activity> activity;
    std::shared_ptr<std::vector<std::vector<int64_t>>> touched;
    std::optional<StepState> stepState;
};

/// What the picture knows of one element.
struct ElementState {
    bool outside = false;
    bool race = false;
    bool readUnset = false;
    bool neverWritten = false;
    /// It does not hold its expected value.
    bool wrong = false;
    /// The block that wrote it last.
    std::optional<uint32_t> writer;
    /// Null where it holds no value, or the picture does not reach it.
    const uint8_t* bytes = nullptr;
    /// Like `bytes`, but also set where only `unsetFields` hold no value.
    const uint8_t* fields = nullptr;
    uint8_t unsetFields = 0;
    const uint8_t* expected = nullptr;
};

inline bool isOutside(const ArrayPicture& array, int64_t index) {
    return index < 0 || std::cmp_greater_equal(index, array.length);
}

void sortUnique(std::vector<int64_t>& numbers);

ElementState elementState(const ArrayPicture& array, int64_t index);
/// Of the element at a place of the patch's marks.
ElementState elementState(const ArrayPicture& array, const Patch& patch, size_t place);

}  // namespace warplens
