// A race record packed into one word, so that a single atomic can keep the highest. From the top:
// block, barriers, warp, __syncwarps, lane, site.
#pragma once

#include "engine/gpu/device/protocol.h"
#include "engine/memory/race_rule.h"

namespace warplens::gpu {

template <typename Key> struct Keys {
    static constexpr uint32_t laneBits = 5;
    static constexpr uint32_t blockBits = sizeof(Key) == 4 ? 0 : 31 - threadBits;

    const Config& config;

    [[nodiscard]] constexpr uint32_t barrierBits() const {
        const uint32_t spare = 8 * sizeof(Key) - blockBits - threadBits - config.siteBits;
        return (spare < 31 ? spare : 31) - config.warpBits;
    }

    [[nodiscard]] constexpr Key pack(uint32_t who, uint32_t barriers, uint32_t warpSyncs,
                                     uint32_t site) const {
        Key key = blockBits == 0 ? 0 : Key{who >> threadBits} << barrierBits();
        key = (key | barriers) << laneBits | (who >> laneBits & 31);
        key = (key << config.warpBits | warpSyncs) << laneBits | (who & 31);
        return key << config.siteBits | (site - config.firstSite);
    }

    /// Turns the order of threads around, for the planes that keep the lowest.
    [[nodiscard]] constexpr Key flipped(Key key) const {
        return key ^ pack(INT32_MAX, 0, 0, config.firstSite);
    }

    [[nodiscard]] constexpr Record<int32_t> unpack(Key key) const {
        const auto take = [&](uint32_t bits) {
            const auto part = static_cast<uint32_t>(key & ((Key{1} << bits) - 1));
            key >>= bits;
            return part;
        };
        const uint32_t site = take(config.siteBits) + config.firstSite;
        const uint32_t lane = take(laneBits);
        const uint32_t warpSyncs = take(config.warpBits);
        const uint32_t warp = take(laneBits);
        const uint32_t barriers = take(barrierBits());
        return {static_cast<int32_t>(take(blockBits) << threadBits | warp << laneBits | lane),
                static_cast<int32_t>(barriers << config.warpBits | warpSyncs),
                static_cast<int32_t>(site)};
    }
};

}  // namespace warplens::gpu
