#include "engine/checks/index_evidence.h"

#include <fmt/format.h>

namespace warplens::causes {

using fmt::format;

int64_t Evidence::along(Dim3 extent, size_t axis) {
    return std::array{extent.x, extent.y, extent.z}.at(axis);
}

bool Evidence::transposes() const {
    const std::optional<uint32_t> source = launch.facts->copiedFrom(access);
    return source && launch.facts->indexAt(*source).axes[0].step == size;
}

int64_t Evidence::reach(size_t axis) const {
    return along(launch.shape.block, axis) *
           (form.axes.at(axis).blockStep != 0 ? along(launch.shape.grid, axis) : 1);
}

std::vector<std::pair<IndexPart, size_t>> Evidence::parts() const {
    std::vector<std::pair<IndexPart, size_t>> all;
    for (size_t axis = 0; axis < form.axes.size() + form.loops.size(); ++axis) {
        const IndexPart& part = axis < 3 ? form.axes[axis] : form.loops[axis - 3];
        if (!form.isComplete || (axis < 3 && part.blockStep != 0 &&
                                 part.blockStep != part.step * along(launch.shape.block, axis))) {
            return {};
        }
        if (part.counts()) {
            all.emplace_back(part, axis);
        }
    }
    return all;
}

int64_t Evidence::threadsInLine() const {
    const auto all = parts();
    return all.size() == 1 && all[0].second == 0 && all[0].first.step == size ? reach(0) : 0;
}

std::optional<Evidence::Matrix> Evidence::asMatrix() const {
    auto all = parts();
    std::ranges::sort(all, {}, [](const auto& part) { return part.first.step; });
    if (all.size() != 2 || all[0].first.step != size || all[1].first.step <= size ||
        all[1].first.step % size != 0 || form.constant != 0) {
        return std::nullopt;
    }
    return Matrix{all[1].first, all[0].first, all[1].second, all[0].second,
                  all[1].first.step / size};
}

Remedy Evidence::atAccess(Remedy::Kind kind, std::vector<size_t> axes,
                          std::vector<int64_t> extents) const {
    return {kind,
            (*launch.sites)[access].place,
            {},
            array.name,
            {},
            std::move(axes),
            std::move(extents),
            launch.facts->numbers()};
}

Remedy Evidence::inHostCode(Remedy::Kind kind, Place place, std::vector<size_t> axes) const {
    return {.kind = kind, .place = place, .name = array.type.name, .axes = std::move(axes)};
}

std::string Evidence::nameOf(int64_t value) const {
    const std::vector<NamedNumber> numbers = launch.facts->numbers();
    return std::ranges::count(numbers, value, &NamedNumber::value) == 1
               ? std::ranges::find(numbers, value, &NamedNumber::value)->name
               : std::to_string(value);
}

std::string Evidence::named(int64_t value) const {
    const std::string name = nameOf(value);
    return name == std::to_string(value) ? name : format("{} = {}", name, value);
}

}  // namespace warplens::causes
