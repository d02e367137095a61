// The bytes of ordinary host memory that were copied from device memory which nothing had set.
#pragma once

#include "engine/host/clearance.h"
#include "engine/model/place.h"

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace warplens {

/// The copy that brought such bytes to the host.
struct UnsetOrigin {
    Place copy;
    /// Where the bytes were copied to.
    uint64_t address = 0;
    /// The device allocation, and where in it they were.
    uint64_t allocation = 0;
    uint64_t offset = 0;
    /// What the copy calls its destination.
    std::string name;
    /// Not 0 where the copy stopped short of the bytes, after this many.
    uint64_t shortLength = 0;
};

class UnsetBytes {
public:
    using Origin = std::shared_ptr<const UnsetOrigin>;

    /// It revokes these whenever bytes become unset.
    explicit UnsetBytes(Clearances& ofLoops) : clearances(ofLoops) {}

    /// False for nearly all addresses, and quick.
    [[nodiscard]] bool mayHave(uint64_t address, uint64_t bytes) const {
        return address < end && address + bytes > start;
    }

    /// `states` has a 0 for each unset byte from `address` on.
    void mark(uint64_t address, std::span<const uint8_t> states, const Origin& origin);
    void clear(uint64_t address, uint64_t bytes);
    /// As memmove would.
    void copy(uint64_t to, uint64_t from, uint64_t bytes);

    /// The first of `run` unset bytes in a row within the range, and their origin; or null.
    [[nodiscard]] std::pair<uint64_t, Origin> find(uint64_t address, uint64_t bytes,
                                                   uint64_t run) const;

    /// Calls `visit(address, states, origin)` for the marked parts of a range.
    template <typename Visit> void each(uint64_t address, uint64_t bytes, Visit visit) const {
        for (auto part = parts.upper_bound(address);
             part != parts.end() && part->first - part->second.states.size() < address + bytes;
             ++part) {
            const uint64_t first = part->first - part->second.states.size();
            const uint64_t from = std::max(first, address);
            visit(from,
                  std::span(part->second.states)
                      .subspan(from - first, std::min(part->first, address + bytes) - from),
                  part->second.origin);
        }
    }

private:
    struct Part {
        std::vector<uint8_t> states;
        Origin origin;
    };

    Clearances& clearances;
    /// By their ends; they do not overlap.
    std::map<uint64_t, Part> parts;
    uint64_t start = 0;
    uint64_t end = 0;
};

}  // namespace warplens
