#include "engine/picture/tile_origins.h"

namespace warplens {
namespace {

constexpr ElementRef nowhere{0, 0, -1};

}  // namespace

void TileOrigins::follow(const LaunchContext& launch, uint32_t thread, const Touch& touch,
                         const uint8_t* value) {
    const Array& array = *touch.array;
    const bool reads = launch.siteOf(touch).kind == AccessKind::Read;
    hands.resize(std::max<size_t>(hands.size(), thread + 1));
    Hand& hand = hands[thread];
    if (array.space != Space::Shared) {
        if (reads && touch.bytes <= sizeof Load::value) {
            Load& load = hand.loads.at(hand.loadCount++ % hand.loads.size());
            load = {touch.element(), touch.site, touch.bytes};
            std::memcpy(load.value.data(), value, touch.bytes);
        }
        return;
    }
    if (reads) {
        hand.holdsShared = true;
        return;
    }
    const Load* source = sourceOf(launch, hand, touch, value);
    const std::pair key(array.id, touch.thread.block);
    // An update in place keeps the origin, and padding such as a zero takes it away.
    const bool updates = std::exchange(hand.holdsShared, false);
    if (source == nullptr && (updates || !origins.contains(key))) {
        return;
    }
    std::vector<ElementRef>& tile = origins[key];
    tile.resize(array.length(), nowhere);
    const int64_t first = array.indexAt(touch.offset);
    const int64_t last =
        std::min(array.indexAt(touch.offset + touch.bytes - 1), std::ssize(tile) - 1);
    for (int64_t index = first; index <= last; ++index) {
        tile[index] = source != nullptr ? source->element : nowhere;
        tile[index].index += source != nullptr ? index - first : 0;
    }
    if (source != nullptr) {
        hand.loads.at(source - hand.loads.data()).bytes = 0;
    }
}

bool TileOrigins::passesOver(const Array& array, size_t firstThread, uint32_t lanes) {
    const bool isShared = array.space == Space::Shared;
    if (!isShared && !origins.empty()) {
        return false;
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        Hand& hand = hands.at(firstThread + std::countr_zero(lanes));
        if (isShared) {
            hand.holdsShared = true;
        } else if (hand.loadCount != 0) {
            hand.loads = {};
            hand.loadCount = 0;
        }
    }
    return true;
}

const TileOrigins::Load* TileOrigins::sourceOf(const LaunchContext& launch, const Hand& hand,
                                               const Touch& store, const uint8_t* value) {
    const auto [copied, isNew] = copiedSites.try_emplace(store.site);
    if (isNew && launch.facts != nullptr) {
        copied->second = launch.facts->copiedFrom(store.site);
    }
    // A guarded load, as in `inside ? a[i] : 0`, is known by its line and its value.
    for (uint32_t age = 1; age <= hand.loads.size(); ++age) {
        const Load& load = hand.loads.at((hand.loadCount - age) % hand.loads.size());
        if (load.bytes == store.bytes && std::memcmp(load.value.data(), value, load.bytes) == 0 &&
            (copied->second
                 ? *copied->second == load.site
                 : (*launch.sites)[load.site].place.line == launch.siteOf(store).place.line)) {
            return &load;
        }
    }
    return nullptr;
}

std::vector<ElementRef> TileOrigins::take(const Array& array, uint64_t block) {
    auto node = origins.extract({array.id, block});
    return node ? std::move(node.mapped()) : std::vector<ElementRef>();
}

}  // namespace warplens
