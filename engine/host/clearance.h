// A range of memory in which one access of a host loop needs no checking, so that the loop can test
// it inline. The runtime grants it, and takes all back whenever a verdict could change.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace warplens {

/// Host code reads it as five 64-bit numbers.
struct Clearance {
    uint64_t start = 0;
    /// An access may begin less than this far from `start`. 0 clears nothing.
    uint64_t span = 0;
    /// HeapBlock::setFrom and setTo, which host code moves outwards.
    uint64_t* stored = nullptr;
    /// A store marks its bytes as set at `states + (offset & stateMask)`.
    uint8_t* states = nullptr;
    uint64_t stateMask = 0;

    /// A wider store is never cleared.
    static constexpr uint32_t widestStore = 64;
};

class Clearances {
public:
    /// `span` is not 0. The pointers are null where nothing has to be noted.
    void grant(Clearance& clearance, uint64_t start, uint64_t span, uint64_t* stored,
               uint8_t* states) {
        if (clearance.span == 0) {
            granted.push_back(&clearance);
        }
        clearance = {start, span, stored != nullptr ? stored : unheededRange.data(),
                     states != nullptr ? states : unheededStates.data(),
                     states != nullptr ? UINT64_MAX : 0};
    }

    void revoke() {
        for (Clearance* clearance : granted) {
            *clearance = {};
        }
        granted.clear();
    }

private:
    std::vector<Clearance*> granted;
    std::array<uint64_t, 2> unheededRange{};
    std::array<uint8_t, Clearance::widestStore> unheededStates{};
};

}  // namespace warplens
