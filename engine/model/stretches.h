// Sets of indices that stay small however many they hold, and never lose a lone one.
#pragma once

#include "engine/model/model.h"

namespace warplens {

class StretchBuilder {
public:
    /// Indices have to rise.
    void add(int64_t index) {
        ++built.count;
        if (!built.bounds.empty() && isNear(built.bounds.back(), index)) {
            built.bounds.back() = index + 1;
        } else {
            open(index);
        }
    }
    std::unique_ptr<Stretches> take() { return std::make_unique<Stretches>(std::move(built)); }

private:
    [[nodiscard]] bool isNear(int64_t end, int64_t start) const {
        return static_cast<uint64_t>(start) - static_cast<uint64_t>(end) < built.grain;
    }
    void open(int64_t index);

    Stretches built;
};

/// Exact where the grain is 1; else also true in the gaps that were closed.
bool spans(const Stretches& stretches, int64_t index);

}  // namespace warplens
