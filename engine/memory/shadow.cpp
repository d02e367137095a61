#include "engine/memory/shadow.h"

namespace warplens {

void Shadow::reshape(AccessKind kind, uint32_t grain, uint64_t arrayBytes) {
    const auto newShift = std::min<uint32_t>(shift, std::countr_zero(grain));
    // The odd length keeps the planes of one record out of each other's cache sets.
    const uint64_t cells = (arrayBytes >> newShift) + 1;
    const uint64_t newStride = (cells + 15) / 16 * 16 + 48;
    const auto allocate = [&] { return zeroedPages(3 * newStride * sizeof(int32_t)); };
    if (newShift != shift) {
        Shadow finer;
        finer.shift = newShift;
        finer.stride = newStride;
        for (const Slot slot : slots) {
            if (!has(slot)) {
                continue;
            }
            finer.planes[static_cast<size_t>(slot)] = allocate();
            for (uint64_t cell = 0; cell < cells; ++cell) {
                if (const auto record = get<int32_t>(slot, cell >> (shift - newShift));
                    record.when != 0) {
                    finer.put(slot, cell, record);
                }
            }
        }
        *this = std::move(finer);
    }
    for (const Slot slot : slots) {
        if (kindIn(slot) == kind && !has(slot)) {
            planes[static_cast<size_t>(slot)] = allocate();
        }
    }
}

}  // namespace warplens
