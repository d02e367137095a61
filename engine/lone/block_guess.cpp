#include "engine/lone/block_guess.h"

#include "engine/checks/launch_limits.h"
#include "engine/lone/layout.h"
#include "engine/lone/numbers.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <ranges>

namespace warplens::lone {
namespace {

constexpr size_t mostTrials = 10;
constexpr int64_t widestBlock = limits::threadsPerBlock;
constexpr int64_t warp = lanesPerWarp;

struct Side {
    int64_t threads = 1;
    /// Lower is likelier.
    int doubt = 0;
    std::string reason;
};

/// With no index and no loop, it updates an element in place.
bool onlyCounts(const Reading& reading) {
    const auto isRead = [&](int array) {
        return std::ranges::any_of(reading.uses, [&](const Use& use) {
            return use.array == array && use.kind != AccessKind::Write;
        });
    };
    return reading.coordinatesRead.empty() &&
           std::ranges::all_of(reading.uses, [](const Use& use) { return use.loops.empty(); }) &&
           std::ranges::any_of(reading.uses,
                               [&](const Use& use) { return use.adds && isRead(use.array); });
}

class SideFinder {
public:
    SideFinder(const Reading& kernel, std::span<const NamedConstant> names, int along)
        : reading(kernel), constants(names), axis(along), thread(coordinate(Kind::Thread, along)),
          size(coordinate(Kind::BlockDim, along)) {}

    std::vector<Side> find(int64_t usual) {
        if (axis == 0 && onlyCounts(reading)) {
            return {{usual, 5, "The kernel adds to a counter, as every thread of a launch would."}};
        }
        if (!reading.reads(Kind::Thread, axis) && !reading.reads(Kind::BlockDim, axis)) {
            return {{1, 0, axis == 0 ? "The kernel never reads threadIdx.x." : ""}};
        }
        for (const Polynomial& difference : reading.equalities) {
            if (const auto factor = difference.factorOf(size).number();
                factor && std::abs(*factor) == 1) {
                add(-*factor * difference.constant(), 0, "The kernel asks for this size.");
            }
        }
        for (const Use& use : reading.uses) {
            readSteps(use.index);
            if (const FixedArray* fixed = reading.fixed(use.array);
                fixed != nullptr && fixed->isShared) {
                readShared(use, *fixed);
            }
        }
        for (const Limit& limit : reading.limits) {
            readSteps(limit.value);
        }
        readDivisions();
        if (const int64_t most = reading.kernel->mostThreads;
            most < widestBlock && axis == 0 && !reading.reads(Kind::Thread, 1)) {
            std::erase_if(sides, [&](const Side& side) { return side.threads > most; });
            if (!sides.empty() || reading.hasShared()) {
                add(most, dividesThreads ? 2 : 4, "Its __launch_bounds__ say so.");
            }
        }
        if (sides.empty() || std::ranges::min(sides, {}, &Side::doubt).doubt >= 6) {
            const bool needsWarps = axis == 0 && (reading.worksInWarps || countsWarps);
            const int64_t warps = reading.reads(Kind::Thread, 1) ? lanesPerWarp : 2 * lanesPerWarp;
            add(std::min<int64_t>(needsWarps ? warps : usual, reading.kernel->mostThreads), 5,
                needsWarps ? "The kernel works in whole warps." : "");
        }
        return sides.empty() ? std::vector<Side>(1) : sides;
    }

    bool dividesThreads = false;

private:
    void add(int64_t threads, int doubt, const std::string& reason) {
        const auto known = std::ranges::find(sides, threads, &Side::threads);
        if (known != sides.end() && doubt < known->doubt) {
            *known = {threads, doubt, reason};
        } else if (known == sides.end() && threads > 1 && threads <= widestBlock) {
            sides.push_back({threads, doubt, reason});
        }
    }

    /// A block, or a round of a loop, moves the index as far as so many threads do.
    void readSteps(const Polynomial& sum) {
        const Polynomial own = sum.factorOf(thread);
        for (const int variable : reading.variablesOf(sum)) {
            const Symbol& symbol = reading.symbols[variable];
            const auto threads =
                sum.factorOf(variable).over(own).value_or(Polynomial()).number().value_or(0);
            if (symbol.kind == Kind::Block && symbol.which == axis) {
                add(threads, 3, "A block moves the index this far.");
                if (threads > 1 &&
                    (!sum.factorOf(size).terms.empty() || sum.constant() * 2 == threads)) {
                    add(threads / 2, 2, "Each thread takes two elements.");
                }
            } else if ((symbol.kind == Kind::Quotient || symbol.kind == Kind::Remainder) &&
                       reading.has(Kind::Block, symbol.parts[0]) &&
                       !reading.has(Kind::Thread, symbol.parts[0])) {
                add(threads, 3, "A block moves the index this far.");
            } else if (symbol.kind == Kind::Round && isInnermostStep(sum, own, threads)) {
                add(threads, 1, "A loop steps by this many threads.");
            }
        }
    }

    /// In `row * 16 + threadIdx.x` under a guard, 16 is a row's length rather than a block's.
    [[nodiscard]] bool isInnermostStep(const Polynomial& sum, const Polynomial& own,
                                       int64_t threads) const {
        return threads > 1 && std::ranges::none_of(reading.variablesOf(sum), [&](int other) {
                   const auto step =
                       sum.factorOf(other).over(own).value_or(Polynomial()).number().value_or(0);
                   return (step > 1 && step < threads) ||
                          (reading.symbols[other].kind == Kind::Block &&
                           reading.has(Kind::BlockDim, sum.factorOf(other)));
               });
    }

    void readShared(const Use& use, const FixedArray& array) {
        const std::string reason =
            fmt::format("It fits the shared array {}.", array.declaration.name);
        const Polynomial factor = use.index.factorOf(thread);
        const int64_t step = std::abs(factor.number().value_or(0));
        if (const auto elements = array.declaration.bytes / array.declaration.type.size;
            reading.has(Kind::BlockDim, factor)) {
            const auto side = std::lround(std::sqrt(elements));
            add(std::cmp_equal(side * side, elements) ? side : 0, 3, reason);
        }
        if (array.isDynamic) {
            const auto reach = static_cast<uint64_t>(use.index.constant());
            if (step == 1 && reach >= 8 && std::has_single_bit(reach) &&
                reading.variablesOf(use.index).size() == 1) {
                add(2 * use.index.constant(), reach == lanesPerWarp ? 4 : 6, reason);
            }
            return;
        }
        const std::vector<uint64_t>& extents = array.declaration.extents;
        int64_t below = 1;
        for (const uint64_t length : extents | std::views::reverse) {
            const auto extent = static_cast<int64_t>(length);
            if (step >= below && step < below * extent) {
                fitExtent(use, extent / (step / below), reason);
            }
            below *= extent;
        }
        for (const int variable : reading.variablesOf(use.index)) {
            if (const Symbol& symbol = reading.symbols[variable];
                symbol.kind == Kind::Quotient && symbol.parts[0] == Polynomial::of(thread) &&
                symbol.parts[1] == Polynomial(lanesPerWarp) && extents.size() == 1) {
                add(below * warp, below == warp ? 6 : 4, reason);
            }
        }
    }

    void fitExtent(const Use& use, int64_t extent, const std::string& reason) {
        // Where few threads take part, the array says little about the block.
        const bool isGuarded = std::ranges::any_of(use.guards, [&](size_t guard) {
            const Limit& limit = reading.limits[guard];
            return reading.variablesOf(limit.value) == std::set{thread} &&
                   !reading.has(Kind::BlockDim, limit.bound);
        });
        const bool isLooped = reading.has(Kind::Round, use.index) &&
                              std::ranges::any_of(reading.variablesOf(use.index), [&](int other) {
                                  return reading.has(Kind::BlockDim, use.index.factorOf(other));
                              });
        const bool isFlat = std::ranges::any_of(reading.variablesOf(use.index), [&](int other) {
            const auto step = use.index.factorOf(other).number();
            return other != thread && reading.symbols[other].kind == Kind::Thread &&
                   reading.fixed(use.array)->declaration.extents.size() == 1 &&
                   (!step || step > use.index.factorOf(thread).number());
        });
        if (const auto side = std::lround(std::sqrt(extent)); isFlat && side * side == extent) {
            add(side, 3, reason);
        }
        if (isLooped || isFlat || (isGuarded && extent < warp)) {
            return;
        }
        const int doubt = isGuarded ? 6 : 2;
        const auto power = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(extent)));
        for (const NamedConstant& constant : constants) {
            const int64_t value = wholeOf(constant.value);
            if (2 * value > extent && value <= extent) {
                add(value, doubt + (value == power ? 0 : 1), reason);
            }
        }
        add(std::min<int64_t>(power, limits::threadsPerBlock), doubt + 1, reason);
        add(extent, doubt + 2, reason);
        if (use.index.factorOf(size).number() == 1 || use.index.constant() * 2 == extent) {
            add(extent / 2, doubt + 1, reason);
        }
    }

    void readDivisions() {
        for (int number = 0; number < std::ssize(reading.symbols); ++number) {
            const Symbol& symbol = reading.symbols[number];
            if (symbol.kind == Kind::Doubling && symbol.parts[0].number() >= 8 && axis == 0 &&
                !(reading.worksInWarps && symbol.parts[0].number() == 16)) {
                add(2 * symbol.parts[0].constant(), 4, "A halving loop starts at half of it.");
            }
            const bool divides = symbol.kind == Kind::Quotient || symbol.kind == Kind::Remainder;
            if (!divides || !reading.symbolsIn(symbol.parts[0]).contains(thread)) {
                continue;
            }
            countsWarps |= symbol.parts[1] == Polynomial(lanesPerWarp);
            dividesThreads |=
                symbol.kind == Kind::Quotient && symbol.parts[0] == Polynomial::of(thread) &&
                symbol.parts[1].number() >= 2 && !reading.reads(Kind::BlockDim, axis) &&
                std::ranges::any_of(reading.uses, [&](const Use& use) {
                    return reading.fixed(use.array) == nullptr &&
                           reading.variablesOf(use.index).contains(number);
                });
        }
        if (dividesThreads) {
            sides.clear();
            for (int64_t threads = 16; threads <= widestBlock; threads *= 2) {
                add(threads, 4, "With this many threads a block fills its tile.");
            }
        }
        for (const NamedConstant& constant : constants) {
            if (axis == 0 && !reading.reads(Kind::Thread, 1) &&
                (!reading.reads(Kind::BlockDim, 0) || reading.hasShared()) &&
                isNamed(constant.name, ".*(block_?(size|dim)?|threads.*|tpb)")) {
                add(wholeOf(constant.value), 3, fmt::format("It is {}.", constant.name));
            }
        }
    }

    const Reading& reading;
    std::span<const NamedConstant> constants;
    int axis;
    int thread;
    int size;
    bool countsWarps = false;
    std::vector<Side> sides;
};

}  // namespace

BlockGuesses guessBlocks(const Reading& reading, std::span<const NamedConstant> constants) {
    const int across = reading.reads(Kind::Thread, 1) ? 4 : 8;
    BlockGuesses guesses;
    std::vector<std::vector<Side>> sides;
    for (int axis = 0; axis < 3; ++axis) {
        SideFinder finder(reading, constants, axis);
        sides.push_back(finder.find(reading.reads(Kind::Thread, 2) ? 2 : across));
        guesses.mayLeaveGaps |= finder.dividesThreads;
        guesses.isFree &= sides.back().size() == 1 &&
                          (sides.back()[0].doubt == 5 || sides.back()[0].threads == 1);
    }
    std::multimap<int, BlockGuess> ranked;
    for (const Side& x : sides[0]) {
        for (const Side& y : sides[1]) {
            for (const Side& z : sides[2]) {
                const Dim3 block{static_cast<uint32_t>(x.threads), static_cast<uint32_t>(y.threads),
                                 static_cast<uint32_t>(z.threads)};
                const std::string& reason = x.reason.empty() ? y.reason : x.reason;
                if (block.count() <= reading.kernel->mostThreads && block.z <= limits::block.z) {
                    ranked.emplace(
                        x.doubt + y.doubt + z.doubt,
                        BlockGuess{block,
                                   reason.empty()
                                       ? "Any size would do, and a small one is easy to read."
                                       : reason});
                }
            }
        }
    }
    for (const auto& [doubt, guess] : ranked | std::views::take(mostTrials)) {
        guesses.blocks.push_back(guess);
    }
    if (guesses.blocks.empty()) {
        Dim3 block{16, 16, reading.reads(Kind::Thread, 2) ? 4U : 1U};
        while (block.count() > std::max(reading.kernel->mostThreads, 1U)) {
            *std::max({&block.z, &block.y, &block.x},
                      [](const uint32_t* a, const uint32_t* b) { return *a < *b; }) /= 2;
        }
        guesses.blocks.push_back(
            {block, "The kernel's tiles have more elements than a block may have threads."});
    }
    return guesses;
}

}  // namespace warplens::lone
