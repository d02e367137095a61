// What is known to have happened: for each stream, how many pieces of its work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace warplens {

/// One piece of a stream's work.
struct Stamp {
    uint32_t stream = 0;
    uint64_t count = 0;
};

class Clock {
public:
    [[nodiscard]] bool covers(Stamp stamp) const {
        return stamp.stream < counts.size() && stamp.count <= counts[stamp.stream];
    }

    void join(const Clock& other) {
        counts.resize(std::max(counts.size(), other.counts.size()));
        std::ranges::transform(other.counts, counts, counts.begin(), std::ranges::max);
    }

    [[nodiscard]] Stamp latest(uint32_t stream) const { return {stream, counts.at(stream)}; }

    Stamp advance(uint32_t stream) {
        counts.resize(std::max<size_t>(counts.size(), stream + 1));
        return {stream, ++counts[stream]};
    }

private:
    std::vector<uint64_t> counts;
};

}  // namespace warplens
