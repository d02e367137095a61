#include "engine/model/block_pages.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warplens {
namespace {

constexpr uint64_t mostThreads = 4096;

}  // namespace

BlockPages::BlockPages(const Shape& shape)
    : width(std::max(shape.grid.x, 1U)),
      height(std::max<uint64_t>(uint64_t{shape.grid.y} * shape.grid.z, 1)) {
    const uint64_t fitting =
        std::max<uint64_t>(mostThreads / std::max<uint64_t>(shape.block.count(), 1), 1);
    // A few blocks more are not worth a page of their own.
    if (width * height <= fitting + fitting / 4) {
        across = width;
        down = height;
        return;
    }
    // The threads are to make a square, unless whole rows of blocks come near to one.
    const double rowsPerBlock = static_cast<double>(shape.block.y) * shape.block.z;
    const auto square = static_cast<uint64_t>(
        std::sqrt(static_cast<double>(fitting) * rowsPerBlock / std::max(shape.block.x, 1U)));
    across = std::clamp<uint64_t>(std::bit_floor(square), 1, fitting);
    if (width <= 2 * across) {
        across = std::min(width, fitting);
    }
    down = std::min(fitting / across, height);
    across = std::min(fitting / down, width);
}

std::vector<uint64_t> BlockPages::blocksFrom(uint64_t first) const {
    first = std::min(first, width * height - 1);
    const uint64_t left = first % width;
    const uint64_t top = first / width;
    std::vector<uint64_t> blocks;
    for (uint64_t row = top; row < std::min(top + down, height); ++row) {
        for (uint64_t column = left; column < std::min(left + across, width); ++column) {
            blocks.push_back(row * width + column);
        }
    }
    return blocks;
}

uint64_t BlockPages::pageOf(uint64_t block) const {
    return block / width / down * down * width + block % width / across * across;
}

std::optional<uint64_t> BlockPages::after(uint64_t first) const {
    if (first % width + across < width) {
        return first + across;
    }
    const uint64_t top = first / width + down;
    return top < height ? std::optional(top * width) : std::nullopt;
}

std::optional<uint64_t> BlockPages::before(uint64_t first) const {
    if (first % width != 0) {
        return first - std::min(first % width, across);
    }
    if (first == 0) {
        return std::nullopt;
    }
    return first - std::min(first / width, down) * width + (width - 1) / across * across;
}

}  // namespace warplens
