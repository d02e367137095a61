// What a focus lights on the map: its own cells, the cells at the other end of their accesses,
// and the connectors between them.
#pragma once

#include "gui/map/cells.h"
#include "gui/state/selection.h"

#include <set>

namespace warplens {

/// A thread touched an element, once or many times.
struct Link {
    uint32_t thread = 0;
    CellId element;

    auto operator<=>(const Link&) const = default;
};

struct Highlight {
    Highlight() = default;
    Highlight(const Scene& scene, const Focus& focus);
    /// The accesses of the scene's step, where it is at one.
    static Highlight ofStep(const Scene& scene);

    std::set<CellId> cells;
    std::set<Link> links;
    /// The first of the focus's elements.
    std::optional<CellId> subject;
};

/// The focus that clicking a cell gives.
Focus focusOn(const Scene& scene, CellId cell);

}  // namespace warplens
