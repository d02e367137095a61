#include "engine/lone/scalar_guess.h"

#include "engine/checks/launch_limits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <fmt/format.h>
#include <numeric>
#include <ranges>

namespace warplens::lone {
namespace {

constexpr int64_t largestGuess = 1 << 20;

class Guesser {
public:
    Guesser(const Layout& kernel, const Given& settled)
        : layout(kernel), reading(kernel.reading), given(settled), guess{kernel.start},
          sizes(guess.sizes), granules(sizes.scalars.size(), 1) {}

    ScalarGuess run() {
        for (int place = 0; place < std::ssize(granules); ++place) {
            startScalar(place);
        }
        for (int axis = 0; axis < 3; ++axis) {
            sizes.shape.grid.*axes.at(axis) = reading.reads(Kind::Block, axis) ? 2 : 1;
        }
        sizes.shape.grid = given.grid.value_or(sizes.shape.grid);
        findGranules();
        std::vector<std::tuple<bool, double, size_t>> order;
        for (size_t place = 0; place < reading.limits.size(); ++place) {
            const Limit& limit = reading.limits[place];
            const int lead = sizes.leadOf(limit.value);
            if (const int scalar = growable(limit.bound); lead >= 0 && scalar >= 0) {
                const bool sizesBlock = limit.isImplied && kindOf(lead) == Kind::Thread;
                order.emplace_back(!sizesBlock, countWith(limit, scalar, largestGuess), place);
            }
        }
        std::ranges::sort(order);
        for (const auto& entry : order) {
            fit(reading.limits[std::get<2>(entry)]);
        }
        coverGrid();
        for (const Row& row : layout.rows) {
            narrow(row);
        }
        for (const Row& row : layout.rows) {
            widen(row);
        }
        coverGrid();
        return std::move(guess);
    }

private:
    [[nodiscard]] Kind kindOf(int symbol) const { return reading.symbols[symbol].kind; }

    void startScalar(int place) {
        const Input& input = reading.kernel->inputs[place];
        double& value = sizes.scalars[place];
        if (const auto found = given.scalars.find(place); found != given.scalars.end()) {
            value = found->second;
            return;
        }
        constexpr std::array reasons{
            "No index depends on it.", "Small, and unlike the other sizes.",
            "The width of a neighbourhood.", "How far a neighbourhood reaches.", "An offset."};
        guess.reasons[place] = reasons.at(static_cast<size_t>(layout.roles[place]));
        const Scalar type = input.isPointer ? Scalar::Pointer : input.type.fields[0].scalar;
        if (type == Scalar::F32 || type == Scalar::F64) {
            value = isNamed(input.name, ".*min(_?val.*)?|min.*|lo(w.*)?") ? 0 : 2;
            value =
                isNamed(input.name, "eps.*|tol.*|dt|lr|.*rate|p|prob.*|beta[12]") ? 0.125 : value;
        } else if (layout.roles[place] == Role::None &&
                   isNamed(input.name, "block_?(size|dim)|.*threads.*")) {
            value = sizes.shape.block.x;
        }
    }

    /// Whether threads are kept below this very scalar.
    [[nodiscard]] bool guardsThreads(int scalar) const {
        return std::ranges::any_of(reading.limits, [&](const Limit& limit) {
            return !limit.isImplied && reading.has(Kind::Thread, limit.value) &&
                   std::ranges::any_of(limit.bound.terms, [&](const auto& term) {
                       return std::ranges::any_of(term.first, [&](int symbol) {
                           return kindOf(symbol) == Kind::Scalar &&
                                  reading.symbols[symbol].which == scalar;
                       });
                   });
        });
    }

    void findGranules() {
        const auto require = [&](const Polynomial& sum, double multiple) {
            const int scalar = sum.terms.size() == 1 ? growable(sum) : -1;
            if (scalar >= 0 && multiple > 1 && multiple <= limits::threadsPerBlock) {
                granules[scalar] =
                    std::min<int64_t>(std::lcm(granules[scalar], std::lround(multiple)), 4096);
            }
        };
        for (const Symbol& symbol : reading.symbols) {
            const bool divides = symbol.kind == Kind::Quotient ||
                                 (symbol.kind == Kind::Remainder && reading.asserts);
            if (divides && !symbol.varies &&
                (reading.asserts || !guardsThreads(growable(symbol.parts[0])))) {
                require(symbol.parts[0], sizes.valueOf(symbol.parts[1]));
            }
        }
        for (const Row& row : layout.rows) {
            const Use& use = reading.uses[row.use];
            const int64_t unit = use.width * use.perElement;
            const int64_t multiple = unit / std::gcd(unit, row.stride.terms.begin()->second);
            require(row.stride, static_cast<double>(multiple));
        }
        for (const Use& use : reading.uses) {
            const bool hasTail = std::ranges::any_of(reading.uses, [&](const Use& other) {
                return other.array == use.array && other.width < use.width;
            });
            // A step of a tree, as in a[i + 2 * d - 1] under i < n, works on whole subtrees.
            for (const size_t guard : use.guards) {
                const Limit& limit = reading.limits[guard];
                const Polynomial step = limit.value.factorOf(coordinate(Kind::Thread, 0));
                const Polynomial beyond = use.index - limit.value;
                if (reading.has(Kind::Scalar, step) && !reading.varies(beyond) &&
                    beyond + Polynomial(1) == step) {
                    require(limit.bound, sizes.valueOf(step));
                }
            }
            for (const size_t guard : hasTail ? std::set<size_t>() : use.guards) {
                if (!reading.has(Kind::Quotient, reading.limits[guard].bound)) {
                    require(reading.limits[guard].bound, static_cast<double>(use.width));
                    loadsVectors.insert(use.width > 1 ? growable(reading.limits[guard].bound) : -1);
                }
            }
        }
        for (int scalar = 0; scalar < std::ssize(granules); ++scalar) {
            if (granules[scalar] > 1) {
                const auto granule = static_cast<double>(granules[scalar]);
                set(scalar, granule * std::ceil(sizes.scalars[scalar] / granule), granules[scalar]);
            }
        }
    }

    /// The last extent of the sum that is still open, or -1.
    [[nodiscard]] int growable(const Polynomial& sum, const std::set<int>& but = {}) const {
        int last = -1;
        for (const int scalar : reading.all(Kind::Scalar, sum)) {
            const bool isOpen = layout.roles[scalar] == Role::Extent &&
                                !given.scalars.contains(scalar) && !but.contains(scalar);
            Sizes larger = sizes;
            larger.scalars[scalar] = largestGuess;
            last = isOpen && larger.valueOf(sum) > sizes.valueOf(sum) ? scalar : last;
        }
        return last;
    }

    [[nodiscard]] double countWith(const Limit& limit, int scalar, int64_t value) const {
        Sizes tried = sizes;
        tried.scalars[scalar] = static_cast<double>(value);
        return tried.countOf(limit, sizes.leadOf(limit.value));
    }

    /// The least allowed value of the scalar for which `holds` does.
    template <typename Test> [[nodiscard]] int64_t least(int scalar, const Test& holds) const {
        const auto steps = std::views::iota(int64_t{1}, largestGuess / granules[scalar]);
        const auto fails = [&](int64_t step) { return !holds(step * granules[scalar]); };
        return *std::ranges::partition_point(steps, fails) * granules[scalar];
    }

    [[nodiscard]] bool isTaken(int scalar, int64_t value) const {
        for (int other = 0; other < std::ssize(granules); ++other) {
            if (other != scalar && layout.roles[other] == Role::Extent &&
                sizes.scalars[other] == static_cast<double>(value)) {
                return true;
            }
        }
        return false;
    }

    void set(int scalar, double value, int64_t multiple) {
        sizes.scalars[scalar] = value;
        if (multiple > 1) {
            if (multiple > 4 || loadsVectors.contains(scalar)) {
                guess.multiples[scalar] = multiple;
            }
            guess.reasons[scalar] =
                fmt::format("A multiple of {}, which the kernel counts on.", multiple);
        }
    }

    /// It works in tiles, and nowhere provides for a partial one.
    [[nodiscard]] bool countsOnWholeTiles() const {
        bool hasTiles = reading.hasShared();
        bool usesSizes = false;
        for (const Limit& limit : reading.limits) {
            const std::set<int> scalars = reading.all(Kind::Scalar, limit.bound);
            for (const int scalar : scalars) {
                usesSizes |= !layout.named.contains(scalar);
                if (!layout.isSmall(scalar) && guardsThreads(scalar)) {
                    return false;
                }
            }
            for (const int axis : reading.all(Kind::Block, limit.value)) {
                const auto tile = limit.value.factorOf(coordinate(Kind::Block, axis)).number();
                hasTiles |= tile > sizes.shape.block.*axes.at(axis);
            }
        }
        return hasTiles && usesSizes &&
               std::ranges::none_of(reading.symbols, [&](const Symbol& symbol) {
                   return symbol.kind == Kind::Quotient && !symbol.varies &&
                          symbol.parts[0].terms.size() > 1;
               });
    }

    /// The rows of one matrix may be counted by several scalars, as numARows and numCRows.
    bool fitToTwin(const Limit& limit, int scalar, int lead) {
        const auto isPlain = [&](const Limit& own) {
            return own.bound.terms.size() == 1 && !own.isImplied &&
                   reading.variablesOf(own.value).size() == 2 &&
                   reading.varyingPart(own.value) == own.value &&
                   reading.symbolsIn(own.bound).size() == 1;
        };
        const auto twinOf = [&](const Limit& other) {
            const std::set<int> twins = reading.all(Kind::Scalar, other.bound);
            return twins.empty() ? -1 : *twins.begin();
        };
        const auto found = std::ranges::find_if(reading.limits, [&](const Limit& other) {
            return sizes.shape.block.y > 1 && isPlain(limit) && isPlain(other) &&
                   sizes.leadOf(other.value) == lead &&
                   other.value.factorOf(lead) == limit.value.factorOf(lead) &&
                   (fitted.contains(twinOf(other)) || given.scalars.contains(twinOf(other)));
        });
        if (found == reading.limits.end()) {
            return false;
        }
        sizes.scalars[scalar] = sizes.scalars[twinOf(*found)];
        guess.reasons[scalar] =
            "It bounds the same threads as " + reading.kernel->inputs[twinOf(*found)].name + ".";
        fitted.insert(scalar);
        return true;
    }

    /// Pairs that start at a given offset, as in a phase of a sort, may start on the last element.
    /// Whether this value of the scalar keeps them from it.
    [[nodiscard]] bool skipsLast(const Limit& limit, int scalar, int64_t value) const {
        const Polynomial start = limit.value - reading.varyingPart(limit.value);
        if (limit.value.factorOf(coordinate(Kind::Thread, 0)).number() != 2 ||
            !reading.has(Kind::Scalar, start) || granules[scalar] != 1) {
            return false;
        }
        Sizes tried = sizes;
        tried.scalars[scalar] = static_cast<double>(value);
        return std::llround(tried.valueOf(limit.bound - start)) % 2 == 0;
    }

    void fit(const Limit& limit) {
        const int scalar = growable(limit.bound, fitted);
        const int lead = sizes.leadOf(limit.value);
        if (scalar < 0 || lead < 0 || kindOf(lead) == Kind::Loaded ||
            fitToTwin(limit, scalar, lead)) {
            return;
        }
        const int axis = reading.symbols[lead].which;
        const bool fillsBlock = kindOf(lead) == Kind::Thread;
        const bool fillsGrid = kindOf(lead) == Kind::Block && given.grid;
        const bool isPower =
            reading.powersOfTwo.contains(scalar) && (fillsBlock || !guardsThreads(scalar));
        const bool isWhole = fillsGrid || isPower || countsOnWholeTiles() ||
                             (fillsBlock && limit.isImplied && !layout.named.contains(scalar));
        const bool isLine = sizes.shape.grid.y == 1 && kindOf(lead) == Kind::Block;
        double wanted = isLine && !isPower && sizes.stepOf(limit.value, lead) <= 64 ? 3 : 2;
        if (fillsBlock || fillsGrid) {
            wanted = (fillsBlock ? sizes.shape.block : *given.grid).*axes.at(axis);
        } else if (!isWhole && sizes.countOf(limit, lead) >= wanted) {
            return;
        }
        const int64_t granule = granules[scalar];
        for (int tries = 0; tries < 6; ++tries, ++wanted) {
            const auto from = [&](double count) {
                return least(scalar, [&](int64_t value) {
                    return countWith(limit, scalar, value) >= count;
                });
            };
            const int64_t first = from(wanted);
            const int64_t last = std::max(first, from(wanted + 1) - granule);
            int64_t value = isWhole ? last : first + (last - first) / granule / 2 * granule;
            value = fillsBlock && !isWhole
                        ? std::max((last - last / 4) / granule * granule, granule)
                        : value;
            const auto isRound = [&] { return value % std::max(sizes.shape.block.x, 2U) == 0; };
            while (!isWhole && value + granule < last &&
                   (isTaken(scalar, value) || isRound() || skipsLast(limit, scalar, value))) {
                value += granule;
            }
            if (value >= largestGuess / 2) {
                return;
            }
            const bool fitsExactly = !isWhole && value == last && last > first;
            if ((!isTaken(scalar, value) && !fitsExactly) || fillsBlock || fillsGrid ||
                tries == 5) {
                value = isPower ? static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(value)))
                                : value;
                set(scalar, static_cast<double>(value),
                    isWhole && !fillsBlock && !fillsGrid ? last - first + granule : granule);
                explain(scalar, kindOf(lead), value, last);
                fitted.insert(scalar);
                return;
            }
        }
    }

    void explain(int scalar, Kind lead, int64_t value, int64_t whole) {
        if (value < whole) {
            guess.wholeValues[scalar] = whole;
            guess.reasons[scalar] =
                lead == Kind::Round
                    ? "The loop's last round is partial, so that a missing guard shows."
                    : "Some threads are to spare, so that a missing guard shows.";
        } else if (!guess.multiples.contains(scalar) && lead != Kind::Round) {
            guess.reasons[scalar] = lead == Kind::Block ? "As many as the grid covers."
                                                        : "As many as one block covers.";
        }
    }

    void coverGrid() {
        std::vector<std::string> covered;
        for (int axis = 0; axis < 3 && !given.grid; ++axis) {
            const int block = coordinate(Kind::Block, axis);
            std::tuple<bool, double, std::string> most{false, 0, ""};
            for (const Limit& limit : reading.limits) {
                const int lead = sizes.leadOf(limit.value);
                const bool strides =
                    lead >= 0 &&
                    reading.all(Kind::GridDim, limit.value.factorOf(lead)).contains(axis) &&
                    kindOf(lead) == Kind::Round;
                if ((lead == block || strides) && layout.counts(limit) &&
                    !reading.varies(limit.bound)) {
                    const double count = sizes.countOf(limit, block);
                    const auto number = limit.bound.number();
                    const NamedConstant* name = number ? layout.nameOf(*number) : nullptr;
                    most = std::max(
                        most,
                        {!number, strides ? std::clamp(std::ceil(count / 2), 2.0, 1024.0) : count,
                         (name != nullptr ? name->name : formulaOf(reading, limit.bound)) +
                             (strides ? " in several rounds" : "")});
                }
            }
            if (!std::get<2>(most).empty()) {
                sizes.shape.grid.*axes.at(axis) =
                    static_cast<uint32_t>(std::clamp<double>(std::get<1>(most), 1, UINT32_MAX));
                covered.push_back(std::get<2>(most));
            }
        }
        const char* unbounded =
            sizes.shape.grid.count() == 1
                ? "The kernel never reads blockIdx."
                : "Nothing bounds blockIdx; two blocks can show a race between blocks.";
        if (!given.grid) {
            guess.gridReason = covered.empty()
                                   ? unbounded
                                   : fmt::format("It covers {}.", fmt::join(covered, " and "));
        }
    }

    [[nodiscard]] double highest(Polynomial sum) const {
        std::map<int, Range> ranges;
        for (int axis = 0; axis < 3; ++axis) {
            ranges[coordinate(Kind::Thread, axis)].most = sizes.shape.block.*axes.at(axis) - 1;
            ranges[coordinate(Kind::Block, axis)].most = sizes.shape.grid.*axes.at(axis) - 1;
        }
        for (const bool wantsSeveral : {true, false}) {
            for (const Limit& limit : reading.limits) {
                const int lead = sizes.leadOf(limit.value);
                if (lead < 0 || limit.isImplied || !layout.counts(limit) ||
                    (reading.variablesOf(limit.value).size() > 1) != wantsSeveral) {
                    continue;
                }
                const Polynomial value = reading.varyingPart(limit.value);
                const auto scale = sum.factorOf(lead).over(value.factorOf(lead));
                if (scale && std::ranges::includes(sum.terms, (*scale * value).terms)) {
                    sum = sum + *scale * (limit.bound - Polynomial(1) - value);
                } else if (kindOf(lead) != Kind::Thread && kindOf(lead) != Kind::Block) {
                    ranges[lead].most = std::max(sizes.countOf(limit, lead) - 1, 0.0);
                }
            }
        }
        return sizes.rangeOf(sum, ranges).most;
    }

    /// A scalar that is nothing but a stride leaves no gap between rows.
    void narrow(const Row& row) {
        const int scalar = growable(row.stride, layout.boundsOf(row.inner));
        const auto mentions = [&](const Polynomial& sum) {
            return reading.all(Kind::Scalar, sum).contains(scalar);
        };
        const bool isPlain = std::ranges::all_of(reading.variablesOf(row.inner), [&](int symbol) {
            return reading.symbols[symbol].parts.empty();
        });
        if (scalar >= 0 && isPlain && reading.all(Kind::Scalar, row.stride).size() == 1 &&
            std::ranges::none_of(reading.limits, mentions, &Limit::bound)) {
            sizes.scalars[scalar] = static_cast<double>(granules[scalar]);
        }
    }

    /// A stride has room for a row. A mistaken one is thereby too long, and runs out of the array.
    void widen(const Row& row) {
        const int scalar = growable(row.stride, layout.boundsOf(row.inner));
        const bool isMistaken = row.length != row.stride;
        const Use& use = reading.uses[row.use];
        const double top = highest(row.inner);
        // A border that is left out makes up for some of a mistaken stride's excess.
        const double border = std::max(sizes.valueOf(row.length) - 1 - top, 0.0);
        const double needed =
            top + (isMistaken ? 2 + 3 * border : static_cast<double>(use.perElement));
        if (scalar < 0 || sizes.valueOf(row.stride) >= needed ||
            std::ranges::any_of(
                reading.all(Kind::Scalar, row.stride),
                [&](int own) {
                    return layout.boundsOf(row.inner).contains(own) && !layout.isSmall(own);
                })) {
            return;
        }
        Sizes tried = sizes;
        const int64_t value = least(scalar, [&](int64_t candidate) {
            tried.scalars[scalar] = static_cast<double>(candidate);
            return tried.valueOf(row.stride) >= needed;
        });
        sizes.scalars[scalar] = static_cast<double>(value);
        guess.wholeValues.erase(scalar);
        if (!isMistaken) {
            guess.multiples.erase(scalar);
            guess.reasons[scalar] = fmt::format("It has room for a row of {}.",
                                                reading.fixed(use.array) != nullptr
                                                    ? reading.fixed(use.array)->declaration.name
                                                    : reading.kernel->inputs[use.array].name);
        }
    }

    const Layout& layout;
    const Reading& reading;
    const Given& given;
    ScalarGuess guess;
    Sizes& sizes;
    /// What each scalar has to be a multiple of.
    std::vector<int64_t> granules;
    std::set<int> fitted;
    /// The scalars below which several elements are accessed at once.
    std::set<int> loadsVectors;
};

}  // namespace

ScalarGuess guessScalars(const Layout& layout, const Given& given) {
    return Guesser(layout, given).run();
}

}  // namespace warplens::lone
