#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens {
namespace {

std::string joined(Dim3 value, int dimensions, std::string_view separator) {
    const std::array parts{value.x, value.y, value.z};
    return fmt::format("{}", fmt::join(parts.begin(), parts.begin() + dimensions, separator));
}

}  // namespace

std::string positionText(Dim3 extent, uint64_t linear) {
    const std::string parts = joined(extent.position(linear), extent.dimensions(), ", ");
    return extent.dimensions() == 1 ? parts : "(" + parts + ")";
}

std::string extentText(Dim3 extent) {
    const int planar = extent.y != 1 ? 2 : 1;
    return joined(extent, extent.z != 1 ? 3 : planar, " × ");
}

std::string threadText(const Shape& shape, ThreadRef thread) {
    return fmt::format("thread {} of block {}", positionText(shape.block, thread.thread),
                       positionText(shape.grid, thread.block));
}

std::string elementName(const Array& array, int64_t offset) {
    int64_t index = array.indexAt(offset);
    if (array.isSingle && index == 0) {
        return array.name;
    }
    std::string inner;
    for (size_t dimension = array.extents.size(); dimension > 1; --dimension) {
        const auto extent =
            static_cast<int64_t>(std::max<uint64_t>(array.extents[dimension - 1], 1));
        inner.insert(0, fmt::format("[{}]", index % extent));
        index /= extent;
    }
    return fmt::format("{}[{}]{}", array.name, index, inner);
}

std::string touchedName(const Touch& touch) {
    const ElementType& type = touch.array->type;
    const auto field = std::ranges::find(type.fields, touch.offset % type.size, &Field::offset);
    const bool isPart =
        touch.bytes < type.size && field != type.fields.end() && !field->name.empty();
    return elementName(*touch.array, touch.offset) + (isPart ? "." + field->name : "");
}

std::string counted(uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view verbFor(AccessKind kind) {
    if (kind == AccessKind::Atomic) {
        return "atomically updates";
    }
    return kind == AccessKind::Read ? "reads" : "writes";
}

std::string_view severityName(Severity severity) {
    static constexpr std::array names{"note", "warning", "error"};
    return names.at(static_cast<size_t>(severity));
}

std::string likelyCause(const std::string& cause) {
    return cause.empty() ? cause : "\n\nLikely cause: " + cause;
}

std::string sentence(std::string text) {
    text.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

}  // namespace warplens
