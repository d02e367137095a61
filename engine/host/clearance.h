// A range of memory in which one access of a host loop needs no checking, so that the loop can test
// it inline. The runtime grants it, and takes all back whenever a verdict could change.
#pragma once

#include <cstdint>
#include <vector>

namespace warplens {

/// Host code reads it as three 64-bit numbers.
struct Clearance {
    uint64_t start = 0;
    /// An access may begin less than this far from `start`. 0 clears nothing.
    uint64_t span = 0;
    /// HeapBlock::setFrom and setTo, which host code moves outwards.
    uint64_t* stored = nullptr;
};

class Clearances {
public:
    /// `span` is not 0.
    void grant(Clearance& clearance, uint64_t start, uint64_t span, uint64_t* stored) {
        if (clearance.span == 0) {
            granted.push_back(&clearance);
        }
        clearance = {start, span, stored};
    }

    void revoke() {
        for (Clearance* clearance : granted) {
            *clearance = {};
        }
        granted.clear();
    }

private:
    std::vector<Clearance*> granted;
};

}  // namespace warplens
