// The concurrent readers and updaters that a shadow cell has had to drop. Two records are enough
// where only whole warps and blocks synchronise; hand-offs can order any two and leave a third.
#pragma once

#include "engine/memory/race_rule.h"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace warplens {

class Crowd {
public:
    struct Member {
        Record<int32_t> record;
        uint32_t offset;
        uint32_t bytes;
    };
    using Members = std::vector<Member>;

    /// `isStale` names those that make way first.
    template <typename Stale> void add(const uint8_t* array, const Member& member, Stale isStale) {
        if (words.size() == mostWords) {
            words.clear();
        }
        Members& members = words[wordOf(array, member.offset)];
        if (members.size() == mostMembers && std::erase_if(members, isStale) == 0) {
            members.resize(mostMembers / 2);
        }
        members.push_back(member);
    }

    /// Those on or near the cell at `offset`; null for none.
    Members* near(const uint8_t* array, uint32_t offset) {
        const auto found = words.find(wordOf(array, offset));
        return found == words.end() ? nullptr : &found->second;
    }

private:
    static constexpr size_t mostMembers = 128;
    static constexpr size_t mostWords = size_t{1} << 18;

    /// No cell is wider than 16 bytes.
    static const uint8_t* wordOf(const uint8_t* array, uint32_t offset) {
        return array + (offset & ~15U);
    }

    std::unordered_map<const uint8_t*, Members> words;
};

}  // namespace warplens
