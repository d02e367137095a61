#include "engine/lone/room.h"

#include "engine/lone/numbers.h"

#include <algorithm>
#include <ranges>

namespace warplens::lone {
namespace {

class Measurer {
public:
    Measurer(Layout& kernel, const Sizes& values, const Use& access)
        : layout(kernel), reading(kernel.reading), sizes(values), use(access) {}

    /// The room of the outermost variable; empty where that cannot be read.
    std::optional<Room> of(const Polynomial& index) {
        std::optional<Room> most = ofSearch(index);
        if (most) {
            return most;
        }
        std::set<int> bounded;
        std::vector<Polynomial> openSteps;
        Polynomial outermostStep;
        const std::set<int> variables = reading.variablesOf(index);
        // Threads come last, since the limit of a block or a round usually takes them in.
        for (const int variable : variables | std::views::reverse) {
            const Polynomial step = index.factorOf(variable);
            const bool isThread = reading.symbols[variable].kind == Kind::Thread;
            if ((isThread && bounded.contains(variable)) || reading.varies(step)) {
                continue;
            }
            std::optional<Room> room = limited(index, variable, bounded);
            room = room ? room : unlimited(variable, positive(step));
            if (!room) {
                openSteps.push_back(positive(step));
            } else if (!most || std::pair(sizeOf(*room), room->isCounted) >
                                    std::pair(sizeOf(*most), most->isCounted)) {
                most = room;
                outermostStep = positive(step);
            }
        }
        const bool areInner = std::ranges::all_of(openSteps, [&](const Polynomial& step) {
            return sizes.valueOf(step) < sizes.valueOf(outermostStep);
        });
        return areInner ? most : std::nullopt;
    }

private:
    [[nodiscard]] double sizeOf(const Room& room) const { return room.sizeWith(sizes); }

    [[nodiscard]] Polynomial positive(const Polynomial& step) const {
        return sizes.valueOf(step) < 0 ? -step : step;
    }

    /// By the limit whose value is most like a part of the index.
    std::optional<Room> limited(const Polynomial& index, int variable, std::set<int>& bounded) {
        std::optional<Room> best;
        std::tuple<bool, bool, bool, size_t, bool, double> bestFit;
        const Limit* chosen = nullptr;
        const std::set<int> variables = reading.variablesOf(index);
        for (size_t place = 0; place < reading.limits.size(); ++place) {
            const Limit& limit = reading.limits[place];
            const Polynomial value = reading.varyingPart(limit.value);
            const std::set<int> own = reading.variablesOf(value);
            const auto scale = index.factorOf(variable).over(value.factorOf(variable));
            const int lead = sizes.leadOf(value);
            const bool isLed = own.size() == 1 || lead == variable ||
                               reading.symbols[variable].kind != Kind::Thread;
            const bool isWithin = std::ranges::all_of(own, [&](int other) {
                return variables.contains(other) ||
                       (other != lead && reading.symbols[other].kind != Kind::Round) ||
                       (reading.symbols[variable].kind == Kind::Block &&
                        use.guards.contains(place) && reading.has(Kind::Thread, index));
            });
            const bool isBorder = !layout.counts(limit) && !limit.isImplied &&
                                  (limit.bound.number() || reading.has(Kind::Block, value));
            if (!scale || !isLed || !isWithin || isBorder) {
                continue;
            }
            const Room room = roomOf(index, limit, *scale);
            if (reading.has(Kind::Loaded, value) && limit.bound.number() && sizeOf(room) <= 0) {
                continue;
            }
            const bool matches = std::ranges::includes(index.terms, (*scale * value).terms);
            const auto fit =
                std::tuple(matches, room.isCounted, use.guards.contains(place), own.size(),
                           use.guards.contains(place) && *scale * limit.value == index,
                           use.guards.contains(place) ? -sizeOf(room) : sizeOf(room));
            if (!best || fit > bestFit) {
                best = room;
                bestFit = fit;
                chosen = &limit;
            }
        }
        if (chosen != nullptr) {
            bounded.merge(reading.variablesOf(chosen->value));
        }
        return best;
    }

    Room roomOf(const Polynomial& index, const Limit& limit, const Polynomial& scale) {
        const Polynomial start = limit.value - reading.varyingPart(limit.value);
        const bool isLoop =
            !reading.has(Kind::Thread, limit.value) && !reading.has(Kind::Block, limit.value);
        Polynomial bound = limit.bound;
        const NamedConstant* name = bound.number() && !limit.isImplied && !isLoop
                                        ? layout.nameOf(bound.constant())
                                        : nullptr;
        if (name != nullptr) {
            bound = Polynomial(wholeOf(name->value));
        } else if (bound.number() && reading.has(Kind::Loaded, limit.value)) {
            // As in bins[c - 'a'] under c <= 'z'.
            const int64_t shift =
                scale.number() == 1 ? std::min<int64_t>(index.constant() - start.constant(), 0) : 0;
            bound = bound + Polynomial(shift + (limit.isInclusive && shift < 0 ? 1 : 0));
        } else if (isLoop && (sizes.valueOf(start) < 0 || bound.number())) {
            bound = bound + Polynomial(limit.isInclusive ? 1 : 0) -
                    (sizes.valueOf(start) < 0 ? start : Polynomial());
        } else if (!bound.number()) {
            bound = resampled(withoutMargins(bound), scale) + paddingOf(scale);
        }
        // A scalar that is added to the index makes room for itself, unless it steps to a
        // neighbour.
        const bool isColumn = !scale.number() && reading.varyingPart(index) ==
                                                     reading.varyingPart(scale * limit.value);
        const bool isCentred = isLoop && sizes.valueOf(start) < 0;
        const std::set<int> inBound = reading.all(Kind::Scalar, limit.bound);
        const Polynomial offset =
            (index - scale * limit.value).where([&](const Product& product, int64_t factor) {
                const Polynomial term(1, product);
                const std::set<int> scalars = reading.all(Kind::Scalar, term);
                const bool isNeighbour =
                    isColumn || std::ranges::all_of(scalars, [&](int scalar) {
                        return inBound.contains(scalar) || layout.roles[scalar] != Role::Offset;
                    });
                return factor > 0 && sizes.valueOf(scale) > 0 && !reading.varies(term) &&
                       !isCentred && !isGuarded(product) && !scalars.empty() &&
                       (!isNeighbour || term.over(limit.bound * scale) ||
                        Polynomial(factor, product).over(limit.bound * scale));
            });
        Polynomial length = undivided(bound * corrected(positive(scale)) + offset);
        // A tail of n % 4 elements that starts at n - n % 4 ends at n.
        if (const Polynomial last = index - reading.varyingPart(index) + limit.bound;
            reading.has(Kind::Remainder, limit.bound) && !reading.has(Kind::Remainder, last) &&
            reading.has(Kind::Scalar, last)) {
            length = last - Polynomial(last.constant());
        }
        // An index that runs backwards starts at the end.
        const Polynomial end = index.where([&](const Product& product, int64_t factor) {
            return factor > 0 && !product.empty() && !reading.varies(Polynomial(1, product));
        });
        if (sizes.valueOf(scale) < 0 && end.terms.size() == 1 && sizeOf({end}) > sizeOf({length})) {
            length = end;
        }
        return {length, name != nullptr || reading.has(Kind::Scalar, length) ||
                            reading.has(Kind::Loaded, length) ||
                            (limit.isImplied && limit.bound.number()) ||
                            reading.has(Kind::Loaded, limit.value)};
    }

    /// Whether a guard takes the term in, as `j + k < n` does k.
    [[nodiscard]] bool isGuarded(const Product& term) const {
        return std::ranges::any_of(use.guards, [&](size_t guard) {
            const Polynomial& value = reading.limits[guard].value;
            return value.terms.contains(term) &&
                   std::ranges::includes(
                       use.index.terms,
                       value.where([](const Product& product, int64_t) { return !product.empty(); })
                           .terms);
        });
    }

    /// An array whose rows have ghost cells at their ends has as many ghost rows.
    [[nodiscard]] Polynomial paddingOf(const Polynomial& scale) const {
        const auto row = std::ranges::find_if(
            layout.rows, [&](const Row& own) { return &reading.uses[own.use] == &use; });
        if (row == layout.rows.end() || row->stride.terms.size() != 2 || !scale.over(row->stride)) {
            return {};
        }
        const Polynomial padding = row->stride.where([&](const Product& product, int64_t factor) {
            return factor > 1 &&
                   std::ranges::all_of(reading.all(Kind::Scalar, Polynomial(1, product)),
                                       [&](int scalar) { return layout.isSmall(scalar); });
        });
        return sizes.valueOf(use.index) >= sizes.valueOf(row->stride) ? padding : Polynomial();
    }

    /// An image that is resampled differs from the result along both axes. So this is h for
    /// `y < 2 * h` where rows of w are read at x / 2 for `x < 2 * w`, and h / 2 for `y < h` where
    /// every other row is read at 2 * x for `x < w / 2`.
    [[nodiscard]] Polynomial resampled(const Polynomial& height, const Polynomial& stride) const {
        for (const size_t guard : use.guards) {
            const Limit& columns = reading.limits[guard];
            for (const int number : reading.symbolsIn(columns.bound)) {
                const Symbol& width = reading.symbols[number];
                if (width.kind == Kind::Quotient && columns.bound == Polynomial::of(number) &&
                    stride == width.parts[0] * width.parts[1] &&
                    std::ranges::includes(use.index.terms,
                                          (columns.value * width.parts[1]).terms) &&
                    !reading.has(Kind::Quotient, height)) {
                    return reading.add({Kind::Quotient, -1, {height, width.parts[1]}});
                }
            }
        }
        for (const int variable : reading.variablesOf(use.index)) {
            const Symbol& column = reading.symbols[variable];
            if (column.kind == Kind::Quotient && use.index.factorOf(variable).number() == 1 &&
                std::ranges::any_of(reading.limits, [&](const Limit& limit) {
                    return limit.value == column.parts[0] &&
                           limit.bound == stride * column.parts[1];
                })) {
                return height.over(column.parts[1]).value_or(height);
            }
        }
        return height;
    }

    /// n for `n - 1` and `n - radius`. What is written below `n - k + 1` has just that many.
    [[nodiscard]] Polynomial withoutMargins(const Polynomial& bound) const {
        const bool takesOff =
            std::ranges::any_of(bound.terms, [](const auto& term) { return term.second < 0; });
        if (!takesOff || (bound.constant() > 0 && use.kind != AccessKind::Read)) {
            return bound;
        }
        const Polynomial main = bound.where([&](const Product& product, int64_t factor) {
            const std::set<int> scalars = reading.all(Kind::Scalar, Polynomial(1, product));
            return factor > 0 && !product.empty() && std::ranges::none_of(scalars, [&](int scalar) {
                       return layout.isSmall(scalar);
                   });
        });
        return main.terms.empty() ? bound : main;
    }

    [[nodiscard]] Polynomial corrected(const Polynomial& step) const {
        for (const Row& row : layout.rows) {
            if (const auto rest = step.over(row.stride);
                rest && &reading.uses[row.use] == &use && row.length != row.stride) {
                return *rest * row.length;
            }
        }
        return step;
    }

    /// n for 4 * (n / 4), and for 16 * ((n + 15) / 16).
    [[nodiscard]] Polynomial undivided(Polynomial length) const {
        for (const int number : reading.symbolsIn(length)) {
            const Symbol& symbol = reading.symbols[number];
            const auto times = symbol.kind == Kind::Quotient
                                   ? length.factorOf(number).over(symbol.parts[1])
                                   : std::nullopt;
            // A window's width is odd, so halving it loses something.
            if (times &&
                std::ranges::none_of(reading.all(Kind::Scalar, symbol.parts[0]), [&](int scalar) {
                    return layout.roles[scalar] == Role::Window;
                })) {
                const Polynomial dividend =
                    symbol.parts[0].where([&](const Product& product, int64_t) {
                        return reading.has(Kind::Scalar, Polynomial(1, product));
                    });
                length = length + *times * (dividend - symbol.parts[1] * Polynomial::of(number));
            }
        }
        return length;
    }

    std::optional<Room> unlimited(int variable, const Polynomial& step) {
        const Symbol symbol = reading.symbols[variable];
        std::optional<Room> room;
        switch (symbol.kind) {
        case Kind::Thread:
        case Kind::Block:
            room = {Polynomial::of(coordinate(
                symbol.kind == Kind::Thread ? Kind::BlockDim : Kind::GridDim, symbol.which))};
            break;
        case Kind::Remainder:
            room = {symbol.parts[1], !reading.has(Kind::BlockDim, symbol.parts[1]) &&
                                         (reading.has(Kind::Scalar, symbol.parts[1]) ||
                                          reading.has(Kind::Loaded, symbol.parts[0]))};
            break;
        case Kind::Quotient:
            if (const auto count = exactShare(symbol.parts[0], symbol.parts[1])) {
                room = {withoutMargins(*count), true};
            } else if (room = of(symbol.parts[0]); room) {
                const Polynomial& divisor = symbol.parts[1];
                const Polynomial padded = room->length + divisor - Polynomial(1);
                const auto exact = padded.number() && divisor.number() > 0
                                       ? Polynomial(padded.constant() / divisor.constant())
                                       : room->length.over(divisor);
                room->length =
                    exact ? *exact : reading.add({Kind::Quotient, -1, {padded, divisor}});
            }
            break;
        case Kind::Least:
        case Kind::Greatest:
        case Kind::Choice:
            room = ofChoice(symbol);
            break;
        default:
            break;
        }
        if (!room || reading.varies(symbol.kind == Kind::Remainder ? room->length : Polynomial())) {
            return std::nullopt;
        }
        return Room{room->length * corrected(step),
                    room->isCounted || reading.has(Kind::Scalar, step)};
    }

    /// n - 2 for `i / (m - 2)` under `i < (n - 2) * (m - 2)`.
    [[nodiscard]] std::optional<Polynomial> exactShare(const Polynomial& dividend,
                                                       const Polynomial& divisor) const {
        for (const Limit& limit : reading.limits) {
            if (divisor.terms.size() > 1 && limit.value == dividend) {
                if (auto share = limit.bound.over(divisor)) {
                    return share;
                }
            }
        }
        return std::nullopt;
    }

    /// The two ends of a search close in on each other, so the upper one starts at the length.
    [[nodiscard]] std::optional<Room> ofSearch(const Polynomial& middle) const {
        std::set<int> ends;
        bool isHalved = false;
        for (const int variable : reading.variablesOf(middle)) {
            const Symbol& symbol = reading.symbols[variable];
            const bool halves = symbol.kind == Kind::Quotient && symbol.parts[1].number() == 2;
            ends.merge(halves ? reading.variablesOf(symbol.parts[0]) : std::set{variable});
            isHalved |= halves;
        }
        std::vector<Polynomial> starts;
        for (const int variable : ends) {
            const Symbol& end = reading.symbols[variable];
            if (end.kind != Kind::Opaque || end.which != 0 || reading.varies(end.parts[0])) {
                return std::nullopt;
            }
            starts.push_back(end.parts[0] - Polynomial(end.parts[0].constant()));
        }
        const bool isSearch = isHalved && starts.size() == 2 &&
                              starts[0].terms.empty() != starts[1].terms.empty() &&
                              (middle - reading.varyingPart(middle)).number();
        return isSearch ? std::optional(Room{starts[0] + starts[1], true}) : std::nullopt;
    }

    std::optional<Room> ofChoice(const Symbol& symbol) {
        std::optional<Room> most;
        for (const Polynomial& part : symbol.parts) {
            if (!reading.varies(part) && part.constant() <= 0 && reading.has(Kind::Scalar, part)) {
                return Room{part - Polynomial(part.constant()), true};
            }
        }
        for (const Polynomial& part : symbol.parts) {
            const std::optional<Room> room =
                reading.varies(part) ? of(part) : Room{part + Polynomial(1)};
            if (!room) {
                return std::nullopt;
            }
            most = !most || sizeOf(*room) > sizeOf(*most) ? room : most;
        }
        return most;
    }

    Layout& layout;
    Reading& reading;
    const Sizes& sizes;
    const Use& use;
};

}  // namespace

double Room::sizeWith(const Sizes& sizes) const {
    std::map<int, Range> offsets;
    for (const int symbol : sizes.reading->variablesOf(length)) {
        offsets[symbol] = {1e6, 1e6};
    }
    return sizes.rangeOf(length, offsets).most;
}

std::optional<Room> roomFor(Layout& layout, const Sizes& sizes, const Use& use) {
    return Measurer(layout, sizes, use).of(use.index);
}

}  // namespace warplens::lone
