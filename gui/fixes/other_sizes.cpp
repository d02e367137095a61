#include "gui/fixes/other_sizes.h"

#include <QString>
#include <algorithm>

namespace warplens {
namespace {

/// Gives each count a new value; a second count gets another, so that a square becomes oblong.
bool changeCounts(Request& request, const LoneSetup& setup, double factor) {
    int64_t changed = 0;
    for (const Argument& argument : setup.arguments) {
        const int64_t count = QString::fromStdString(argument.value).toLongLong();
        if (argument.isCount && count > 4) {
            const auto scaled = static_cast<int64_t>(static_cast<double>(count) * factor);
            std::erase_if(request.scalars,
                          [&](const ScalarChoice& choice) { return choice.name == argument.name; });
            request.scalars.push_back({{}, argument.name, std::to_string(scaled - ++changed)});
        }
    }
    return changed != 0;
}

}  // namespace

std::vector<Request> requestsAtOtherSizes(const Request& request, const LoneSetup* setup) {
    std::vector<Request> others;
    if (setup == nullptr) {
        if (request.gridSet || request.blockSet || request.sharedSet) {
            Request& own = others.emplace_back(request);
            own.gridSet = own.blockSet = own.sharedSet = false;
        }
        return others;
    }
    Request base = request;
    base.shape = setup->shape;
    base.gridSet = base.blockSet = true;
    if (Request fewer = base; changeCounts(fewer, *setup, 1)) {
        others.push_back(std::move(fewer));
    }
    // A kernel that is run as one block may be written for one.
    const Shape& shape = setup->shape;
    if (shape.grid.x == 1) {
        return others;
    }
    const bool hasFixedLengths = std::ranges::any_of(
        request.arrays, [](const ArrayChoice& choice) { return choice.count.has_value(); });
    if (!hasFixedLengths && shape.grid.count() == shape.grid.x) {
        Request& more = others.emplace_back(base);
        more.shape.grid.x = 2 * shape.grid.x + 1;
        changeCounts(more, *setup, 2);
    }
    if (shape.block.x % 2 == 0 && shape.block.x > 2) {
        Request& smaller = others.emplace_back(base);
        smaller.shape.block.x /= 2;
        smaller.shape.grid.x *= 2;
    }
    return others;
}

}  // namespace warplens
