#include "engine/host/unset_bytes.h"

#include <algorithm>
#include <ranges>

namespace warplens {

void UnsetBytes::mark(uint64_t address, std::span<const uint8_t> states, const Origin& origin) {
    clearances.revoke();
    clear(address, states.size());
    const uint64_t first = std::ranges::find(states, 0) - states.begin();
    if (first == states.size()) {
        return;
    }
    const uint64_t last = std::ranges::find(std::views::reverse(states), 0).base() - states.begin();
    // What an older part covers already is marked there.
    for (uint64_t from = first; from < last;) {
        const auto next = parts.upper_bound(address + from);
        const uint64_t nextStart =
            next == parts.end() ? UINT64_MAX : next->first - next->second.states.size();
        const bool isCovered = nextStart <= address + from;
        const uint64_t to = std::min((isCovered ? next->first : nextStart) - address, last);
        const auto piece = states.subspan(from, to - from);
        if (isCovered) {
            std::ranges::copy(piece, &next->second.states[address + from - nextStart]);
            next->second.origin = origin;
        } else {
            parts[address + to] = {{piece.begin(), piece.end()}, origin};
        }
        from = to;
    }
    start = parts.begin()->first - parts.begin()->second.states.size();
    end = parts.rbegin()->first;
}

void UnsetBytes::clear(uint64_t address, uint64_t bytes) {
    if (!mayHave(address, bytes)) {
        return;
    }
    for (auto part = parts.upper_bound(address); part != parts.end();) {
        std::vector<uint8_t>& states = part->second.states;
        const uint64_t first = part->first - states.size();
        if (first >= address + bytes) {
            break;
        }
        const uint64_t from = std::max(first, address);
        const uint64_t count = std::min(part->first, address + bytes) - from;
        std::fill_n(&states[from - first], count, 1);
        part = count == states.size() ? parts.erase(part) : std::next(part);
    }
    if (parts.empty()) {
        start = end = 0;
    }
}

void UnsetBytes::copy(uint64_t to, uint64_t from, uint64_t bytes) {
    std::map<uint64_t, Part> moved;
    if (mayHave(from, bytes)) {
        each(from, bytes, [&](uint64_t address, auto states, const Origin& origin) {
            auto shifted = std::make_shared<UnsetOrigin>(*origin);
            shifted->address += to - from;
            moved[address + to - from] = {{states.begin(), states.end()}, shifted};
        });
    }
    clear(to, bytes);
    for (const auto& [address, part] : moved) {
        mark(address, part.states, part.origin);
    }
}

std::pair<uint64_t, UnsetBytes::Origin> UnsetBytes::find(uint64_t address, uint64_t bytes,
                                                         uint64_t run) const {
    std::pair<uint64_t, Origin> found;
    each(address, bytes, [&](uint64_t from, auto states, const Origin& origin) {
        const auto unset = std::search_n(states.begin(), states.end(), run, 0);
        if (found.second == nullptr && unset != states.end()) {
            found = {from + (unset - states.begin()), origin};
        }
    });
    return found;
}

}  // namespace warplens
