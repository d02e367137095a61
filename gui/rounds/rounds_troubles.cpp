#include "gui/rounds/rounds_troubles.h"

#include <algorithm>
#include <set>

namespace warplens {
namespace {

ElementState stateOf(const Scene& scene, const ElementRef& element) {
    const std::optional<uint32_t> place = scene.placeOf(element);
    return place ? elementState(scene.array(*place), element.index) : ElementState();
}

CellTrouble troubleOfReading(const Rounds& rounds, const Scene& scene, RoundPlace source) {
    const RoundRow& row = rounds.rows[source.first];
    const ElementState state = stateOf(scene, elementOf(rounds, source));
    if (state.outside) {
        return CellTrouble::Outside;
    }
    if (state.race && !row.isShared && state.writer && *state.writer != rounds.block) {
        return CellTrouble::OtherBlock;
    }
    return state.readUnset && row.cells[source.second].value.empty() ? CellTrouble::Unset
                                                                     : CellTrouble::None;
}

}  // namespace

bool isUnordered(const RoundRow& row) {
    return std::ranges::any_of(row.cells, [](const RoundCell& cell) {
        return std::ranges::any_of(cell.arrows, &Arrow::unordered);
    });
}

ElementRef elementOf(const Rounds& rounds, RoundPlace place) {
    const RoundRow& row = rounds.rows[place.first];
    return {row.array, row.isShared ? rounds.block : 0, row.cells[place.second].index};
}

std::map<RoundPlace, CellTrouble> troublesOf(const Rounds& rounds, const Scene& scene) {
    std::map<RoundPlace, CellTrouble> troubles;
    std::set<ElementRef> shownByArrows;
    std::vector<RoundPlace> written;
    for (uint32_t row = 0; row < rounds.rows.size(); ++row) {
        for (uint32_t column = 0; column < rounds.rows[row].cells.size(); ++column) {
            const RoundCell& cell = rounds.rows[row].cells[column];
            if (cell.written) {
                written.emplace_back(row, column);
            }
            for (const Arrow& arrow : cell.arrows) {
                const RoundPlace source{arrow.row(), arrow.cell()};
                const CellTrouble trouble = troubleOfReading(rounds, scene, source);
                if (arrow.unordered() || trouble == CellTrouble::OtherBlock) {
                    shownByArrows.insert(elementOf(rounds, source));
                }
                if (arrow.early()) {
                    troubles[{row, column}] = CellTrouble::Early;
                } else if (trouble != CellTrouble::None) {
                    troubles.try_emplace(source, trouble);
                }
            }
        }
    }
    for (const RoundPlace& place : written) {
        const ElementRef element = elementOf(rounds, place);
        if (!shownByArrows.contains(element) && stateOf(scene, element).race) {
            troubles.try_emplace(place, CellTrouble::Race);
        }
    }
    return troubles;
}

}  // namespace warplens
