// Every value that one block reads or writes, and which values each written one was made from.
#pragma once

#include "engine/steps/inquiry.h"

#include <set>

namespace warplens {

// NOLINTNEXTLINE(misc-multiple-inheritance): Labels is the emulator's way in.
class Lineage : public Inquiry, private Labels {
public:
    /// Follows the block of the request's viewed thread.
    Lineage(const Request& asked, StepClock& steps);

    [[nodiscard]] bool watches(uint64_t which) const override { return which == block && !isCut; }
    void touched(const Touch& touch, const uint8_t* bytes) override;
    void flagged(const Touch& touch, Mark mark) override;
    void blockEnded(uint64_t which, std::span<const Array* const> sharedArrays,
                    int32_t floor) override;
    Labels* labels() override { return this; }

protected:
    /// One scalar of an element, while it is unchanged. What is read outside an array is unset.
    struct Value {
        OriginKind kind = OriginKind::Input;
        uint32_t array = 0;
        int64_t offset = 0;
        std::string text;
        /// The rest is for a written one.
        ThreadRef thread;
        uint32_t site = 0;
        uint64_t step = 0;
        uint32_t label = 0;
    };

    /// Places in `values`, in the order of the expression; up to `most`.
    std::vector<uint32_t> sourcesOf(const Value& value, size_t most = SIZE_MAX);
    [[nodiscard]] ElementRef elementOf(const Value& value) const;
    [[nodiscard]] std::string nameOf(const Value& value) const;

    std::vector<Value> values;
    /// By id. The launch's own are gone by the time of the answer.
    std::map<uint32_t, Array> arrays;
    /// The block has done more than is kept.
    bool isCut = false;

private:
    /// Stands for a value where `second` is 0, and else for two labels.
    struct Node {
        uint32_t first = 0;
        uint32_t second = 0;
        uint32_t visit = 0;
    };

    /// The value at this place in `values` has just been stored, the first of its access or not.
    virtual void wrote(uint32_t value, bool beginsAccess) = 0;
    uint32_t join(uint32_t one, uint32_t other) override;
    uint32_t add(Value value);
    /// The label of what lies there, which this block has not written.
    uint32_t found(const Touch& touch, int64_t offset, std::string text);
    void readOutside(const Touch& touch);
    void passThrough(const Touch& touch, AccessKind kind);

    std::vector<Node> nodes{1};
    uint32_t visits = 0;
    /// The label of each scalar, by array and offset.
    std::map<std::pair<uint32_t, int64_t>, uint32_t> present;
    /// The same for each word of local and hidden arrays, which hold values only in passing.
    std::map<std::tuple<const Array*, uint32_t, int64_t>, uint32_t> passing;
};

}  // namespace warplens
