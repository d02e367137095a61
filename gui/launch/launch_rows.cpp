#include "gui/launch/launch_rows.h"

#include <algorithm>

namespace warplens {

LaunchRows::LaunchRows(const Report& report) {
    for (const Launch& launch : report.launches) {
        // By the sizes as written, so that an override moves no launch to another row.
        auto row = std::ranges::find_if(rows, [&](const std::vector<uint32_t>& numbers) {
            const Launch& first = report.launches[numbers.front()];
            if (first.inLibrary || launch.inLibrary) {
                return first.inLibrary == launch.inLibrary;
            }
            return first.line == launch.line && first.writtenShape == launch.writtenShape &&
                   first.kernel == launch.kernel;
        });
        if (row == rows.end()) {
            row = rows.emplace(row);
        }
        row->push_back(places.size());
        places.push_back(
            {static_cast<size_t>(row - rows.begin()), static_cast<uint32_t>(row->size() - 1)});
    }
    unlisted = std::clamp<uint64_t>(report.launchCount, places.size(), INT32_MAX) - places.size();
}

uint32_t LaunchRows::repeats(size_t row) const {
    return isUnlisted(row) ? unlisted : rows.at(row).size();
}

uint32_t LaunchRows::launchAt(Place place) const {
    return isUnlisted(place.row) ? places.size() + place.repeat
                                 : rows.at(place.row).at(place.repeat);
}

std::optional<LaunchRows::Place> LaunchRows::placeOf(uint32_t launch) const {
    if (launch < places.size()) {
        return places[launch];
    }
    const uint32_t beyond = launch - places.size();
    return beyond < unlisted ? std::optional(Place{rows.size(), beyond}) : std::nullopt;
}

}  // namespace warplens
