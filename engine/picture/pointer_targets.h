// Names the element that a pointer variable points at, among the arrays that a launch has met.
#pragma once

#include "engine/checks/naming.h"
#include "engine/checks/site.h"

#include <map>

namespace warplens {

class PointerTargets {
public:
    void add(const Array& array) {
        if (!array.hidden && array.space != Space::Local) {
            byAddress.try_emplace(array.address, array);
        }
    }

    /// As "&a[12]", up to one past the end. Empty where it is none of those arrays.
    [[nodiscard]] std::string textOf(uint64_t address) const {
        const auto after = byAddress.upper_bound(address);
        if (after == byAddress.begin()) {
            return address == 0 ? "null" : "";
        }
        const Array& array = std::prev(after)->second;
        const uint64_t offset = address - array.address;
        return offset <= array.bytes ? "&" + elementName(array, static_cast<int64_t>(offset)) : "";
    }

private:
    std::map<uint64_t, Array> byAddress;
};

}  // namespace warplens
