#include "engine/checks/launch_limits.h"

#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens {
namespace {

using fmt::format;

bool fits(Dim3 size, Dim3 limit) {
    return size.x <= limit.x && size.y <= limit.y && size.z <= limit.z;
}

std::optional<Words> problem(const Shape& shape, uint64_t staticSharedBytes, uint64_t sharedLimit) {
    const auto isEmpty = [](Dim3 size) { return size.x == 0 || size.y == 0 || size.z == 0; };
    if (isEmpty(shape.grid)) {
        return Words{format("a grid of {} blocks", extentText(shape.grid)),
                     "A grid needs at least one block. An integer division such as n / threads "
                     "gives 0 where n is the smaller; (n + threads - 1) / threads rounds up.",
                     {},
                     {},
                     {},
                     {{.kind = Remedy::Kind::RoundUp, .axes = {shape.grid.x == 0 ? 0U : 1U}}}};
    }
    if (isEmpty(shape.block)) {
        return Words{format("blocks of {} threads", extentText(shape.block)),
                     "A block needs at least one thread."};
    }
    if (!fits(shape.block,
              {limits::threadsPerBlock, limits::threadsPerBlock, limits::threadsPerBlock}) ||
        shape.block.count() > limits::threadsPerBlock) {
        const bool looksSwapped = shape.grid.count() % lanesPerWarp == 0 &&
                                  shape.grid.count() <= limits::threadsPerBlock &&
                                  fits(shape.grid, limits::block) &&
                                  fits(shape.block, limits::grid);
        const std::string product =
            shape.block.dimensions() > 1 ? format(" = {}", shape.block.count()) : "";
        return Words{format("{}{} threads a block; the most is {}", extentText(shape.block),
                            product, limits::threadsPerBlock),
                     std::string("Use smaller blocks and more of them.") +
                         (looksSwapped ? " The number of blocks comes first between <<< >>>, and "
                                         "the threads of each block second."
                                       : ""),
                     {},
                     {},
                     {},
                     {{looksSwapped ? Remedy::Kind::SwapSizes : Remedy::Kind::SmallerBlocks}}};
    }
    if (!fits(shape.block, limits::block)) {
        return Words{format("blocks of {} threads; the most in z is {}", extentText(shape.block),
                            limits::block.z),
                     "Put the long side in x."};
    }
    if (!fits(shape.grid, limits::grid)) {
        return Words{format("a grid of {} blocks; the most is {}", extentText(shape.grid),
                            extentText(limits::grid)),
                     "Put the long side in x, or let each thread loop over several elements. A "
                     "negative number turns into a huge one here."};
    }
    if (shape.sharedBytes > sharedLimit || shape.sharedBytes + staticSharedBytes > sharedLimit) {
        return Words{format("{} of shared memory a block; the most is {}",
                            counted(shape.sharedBytes + staticSharedBytes, "byte"), sharedLimit),
                     "Shared memory is sized for one block, not for the whole grid."};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Words> launchProblem(std::string_view kernel, const Shape& shape,
                                   uint64_t staticSharedBytes, uint64_t sharedLimit,
                                   uint32_t mostThreads) {
    std::optional<Words> words = problem(shape, staticSharedBytes, sharedLimit);
    if (!words && shape.block.count() > mostThreads) {
        words = {format("{} threads a block; its __launch_bounds__ allow {}", shape.block.count(),
                        mostThreads),
                 "Use smaller blocks, or raise the bound."};
    }
    if (words) {
        words->topics = {words->message};
        words->message = format("The kernel {} is launched with {}", kernel, words->message);
        words->explanation += "\n\nThe kernel does not run at all, and its output stays as it was. "
                              "Only cudaGetLastError() after the launch tells a program so.";
    }
    return words;
}

}  // namespace warplens
