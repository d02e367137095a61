// Follows values from global memory into shared arrays, so that a tile can be drawn beside the
// region that it was loaded from.
#pragma once

#include "engine/checks/observer.h"

#include <map>

namespace warplens {

class TileOrigins {
public:
    /// `thread` counts through the drawn blocks.
    void follow(const LaunchContext& launch, uint32_t thread, const Touch& touch,
                const uint8_t* value);
    /// Takes note of a warp's reads in place of `follow`; false where that will not do.
    bool passesOver(const Array& array, size_t firstThread, uint32_t lanes);
    /// As ArrayPicture::origins.
    std::vector<ElementRef> take(const Array& array, uint64_t block);

private:
    struct Load {
        ElementRef element;
        uint32_t site = 0;
        uint32_t bytes = 0;
        std::array<uint8_t, 16> value{};
    };
    /// What a thread has read lately.
    struct Hand {
        std::array<Load, 4> loads;
        uint32_t loadCount = 0;
        bool holdsShared = false;
    };

    const Load* sourceOf(const LaunchContext& launch, const Hand& hand, const Touch& store,
                         const uint8_t* value);

    std::vector<Hand> hands;
    std::map<uint32_t, std::optional<uint32_t>> copiedSites;
    std::map<std::pair<uint32_t, uint64_t>, std::vector<ElementRef>> origins;
};

}  // namespace warplens
