// Edits to a launch's sizes and arguments.
#include "engine/fixes/task.h"

#include <fmt/format.h>

namespace warplens::fixes {
namespace {

using fmt::format;

/// What a grid or a block is along each axis: "dim3(a, b)" and a variable of that value give two.
std::vector<Range> extentsOf(const Code& code, Range size) {
    if (const std::optional<Definition> definition =
            size.size() == 1 ? definitionOf(code, size.first) : std::nullopt) {
        size = definition->value;
    }
    if (code[size.first] == "dim3") {
        size = code.inside(size.first + 1);
    } else if (code[size.first] == "{") {
        size = code.inside(size.first);
    }
    return code.split(size, {","});
}

/// The number of elements in "n * sizeof(int)", written either way round.
std::optional<Range> countIn(const Code& code, Range bytes) {
    const std::vector<Range> factors = code.split(bytes, {"*"});
    if (factors.size() > 1 && code[factors.back().first] == "sizeof") {
        return Range{bytes.first, factors.back().first - 1};
    }
    if (factors.size() > 1 && code[bytes.first] == "sizeof") {
        return Range{factors[1].first, bytes.end};
    }
    return std::nullopt;
}

/// The two sides of the division that `range` is, or that a cast or a call in it is given.
std::vector<Range> divisionIn(const Code& code, Range range) {
    if (std::vector<Range> sides = code.split(range, {"/"}); sides.size() == 2) {
        return code.split(range, {"+", "-"}).size() == 1 ? sides : std::vector<Range>();
    }
    return code[range.end - 1] == ")" && code.partner(range.end - 1) + 2 < range.end
               ? divisionIn(code, code.inside(code.partner(range.end - 1)))
               : std::vector<Range>();
}

}  // namespace

void mendSharedBytes(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> launch = code.launchAt(task.remedy.place);
    if (!launch) {
        return;
    }
    const std::string element = format(" * sizeof({})", task.remedy.name);
    const std::vector<Range>& sizes = launch->sizes;
    if (sizes.size() > 2 && code.text(sizes[2]) != "0") {
        task.propose("Give the shared size in bytes",
                     replace(code, sizes[2], code.factor(sizes[2]) + element));
        return;
    }
    std::string threads = code.factor(sizes[1]);
    if (dependsOn(code, sizes[1], "dim3") || extentsOf(code, sizes[1]).size() > 1 ||
        code[definitionOf(code, sizes[1].first).value_or(Definition()).name - 1] == "dim3") {
        threads.clear();
        for (const Range extent : extentsOf(code, sizes[1])) {
            threads += (threads.empty() ? "" : " * ") + code.factor(extent);
        }
    }
    task.propose("Give each thread an element of shared memory",
                 sizes.size() > 2 ? replace(code, sizes[2], threads + element)
                                  : append(code, sizes[1], ", " + threads + element));
}

void passElementCount(Task& task) {
    const Code& code = task.code;
    for (const Range argument : code.launchAt(task.remedy.place).value_or(Call()).arguments) {
        for (const Range part : expansionOf(code, argument)) {
            if (code.has(part, "sizeof")) {
                const std::optional<Range> count = countIn(code, part);
                task.propose("Pass the number of elements",
                             replace(code, argument,
                                     count ? code.text(*count)
                                           : format("{} / sizeof({})", code.factor(argument),
                                                    task.remedy.name)));
                break;
            }
        }
    }
}

void roundGridUp(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> launch = code.launchAt(task.remedy.place);
    const std::vector<Range> extents =
        launch ? extentsOf(code, launch->sizes[0]) : std::vector<Range>();
    const size_t axis = task.remedy.axes.at(0);
    if (axis >= extents.size()) {
        return;
    }
    for (const Range part : expansionOf(code, extents[axis])) {
        if (const std::vector<Range> sides = divisionIn(code, part); !sides.empty()) {
            const std::string divisor = code.text(sides[1]);
            task.propose("Round the grid up",
                         code.has(part, "ceil")
                             ? replace(code, sides[1], "(double)" + divisor)
                             : replace(code, sides[0],
                                       format("({} + {} - 1)", code.text(sides[0]), divisor)));
            return;
        }
    }
}

void swapGrid(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> launch = code.launchAt(task.remedy.place);
    const std::vector<Range> extents =
        launch ? extentsOf(code, launch->sizes[0]) : std::vector<Range>();
    if (extents.size() < 2) {
        return;
    }
    const auto swap = [&](Range x, Range y) {
        task.propose("Swap the grid's x and y",
                     replace(code, x, code.text(y)) + replace(code, y, code.text(x)));
    };
    // Each stays with its own side of the block.
    for (size_t place = 0; extents[0].size() == extents[1].size() && place < extents[0].size();
         ++place) {
        const size_t x = extents[0].first + place;
        const size_t y = extents[1].first + place;
        if (code[x] != code[y] && code.isName(x)) {
            swap({x, x + 1}, {y, y + 1});
            return;
        }
    }
    swap(extents[0], extents[1]);
}

void swapSizes(Task& task) {
    const Code& code = task.code;
    if (const std::optional<Call> launch = code.launchAt(task.remedy.place)) {
        const std::vector<Range>& sizes = launch->sizes;
        task.propose("Put the number of blocks first",
                     replace(code, sizes[0], code.text(sizes[1])) +
                         replace(code, sizes[1], code.text(sizes[0])));
    }
}

void shrinkBlocks(Task& task) {
    const Code& code = task.code;
    const std::optional<Call> launch = code.launchAt(task.remedy.place);
    const std::vector<Range> extents =
        launch ? extentsOf(code, launch->sizes[1]) : std::vector<Range>();
    if (!launch || extents.size() > 2) {
        return;
    }
    const Range grid = launch->sizes[0];
    const Range block = launch->sizes[1];
    const char* label = "Use smaller blocks, and more of them";
    const std::string side = extents.size() == 1 ? "256" : "16";
    // Either way as many threads run as before; fewer would silently leave work undone.
    if (code.text(grid) == "1") {
        Lines counts;
        for (const Range extent : extents) {
            counts.push_back(format("({0} + {1} - 1) / {1}", code.text(extent), side));
        }
        task.propose(label,
                     extents.size() == 1
                         ? replace(code, grid, counts[0]) + replace(code, block, side)
                         : replace(code, grid, format("dim3({}, {})", counts[0], counts[1])) +
                               replace(code, block, format("dim3({0}, {0})", side)));
    } else if (block.size() == 1 && extents[0] != block &&
               dependsOn(code, grid, code[block.first])) {
        Edits edits;
        for (const Range extent : extents) {
            edits = edits + replace(code, extent, side);
        }
        task.propose(label, edits);
    }
}

}  // namespace warplens::fixes
