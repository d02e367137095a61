#include "engine/lone/length_guess.h"

#include "engine/lone/numbers.h"

#include <algorithm>
#include <ranges>

namespace warplens::lone {
namespace {

/// How much room one variable of an index asks for.
struct Room {
    Polynomial length;
    /// A scalar, an offset or a named constant has a say in it.
    bool isCounted = false;
};

class Measurer {
public:
    Measurer(Layout& kernel, const Sizes& values, const Use& access)
        : layout(kernel), reading(kernel.reading), sizes(values), use(access) {}

    /// The room of the outermost variable; empty where that cannot be read.
    std::optional<Room> of(const Polynomial& index) {
        std::optional<Room> most;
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

    [[nodiscard]] double sizeOf(const Room& room) const {
        std::map<int, Range> offsets;
        for (const int symbol : reading.variablesOf(room.length)) {
            offsets[symbol] = {1e6, 1e6};
        }
        return sizes.rangeOf(room.length, offsets).most;
    }

private:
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
            bound = withoutMargins(bound) + paddingOf(scale);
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
            room = of(symbol.parts[0]);
            if (room) {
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

std::string textOf(const Layout& layout, const Polynomial& length) {
    const auto isValue = [&](int64_t value) { return length.number() == value; };
    for (const NamedConstant& one : layout.constants) {
        if (isValue(wholeOf(one.value))) {
            return one.name;
        }
    }
    for (const NamedConstant& one : layout.constants) {
        for (const NamedConstant& other : layout.constants) {
            const int64_t first = wholeOf(one.value);
            const int64_t second = wholeOf(other.value);
            if (std::max(first, second) < INT32_MAX && std::min(first, second) > 1 &&
                isValue(first * second)) {
                return one.name + "*" + other.name;
            }
        }
    }
    return formulaOf(layout.reading, length);
}

/// A neighbourhood slides over an array whose size the guards do not speak of.
bool hasOwnMargin(const Layout& layout, size_t place) {
    const Reading& reading = layout.reading;
    const Use& use = reading.uses[place];
    const std::set<int> bounds = layout.boundsOf(use.index);
    const bool hasOwnRows = std::ranges::any_of(layout.rows, [&](const Row& row) {
        return row.use == place &&
               std::ranges::any_of(reading.all(Kind::Scalar, row.stride),
                                   [&](int scalar) { return !bounds.contains(scalar); }) &&
               row.length == row.stride && reading.variablesOf(row.outer).size() > 2;
    });
    bool hasSpareCount = false;
    for (size_t scalar = 0; scalar < layout.roles.size(); ++scalar) {
        hasSpareCount |=
            layout.roles[scalar] == Role::None && isNamedAsCount(reading.kernel->inputs[scalar]);
    }
    const bool slides = std::ranges::any_of(
        bounds, [&](int scalar) { return layout.roles[scalar] == Role::Window; });
    return use.kind == AccessKind::Read && (hasOwnRows || (slides && hasSpareCount));
}

/// As in data[start[k] + row], where the starts are made up.
bool countsFromData(const Reading& reading, const Polynomial& index) {
    return std::ranges::any_of(reading.limits, [&](const Limit& limit) {
        const std::set<int> own = reading.variablesOf(limit.value);
        return limit.isImplied && own.size() == 1 &&
               reading.symbols[*own.begin()].kind == Kind::Loaded &&
               std::ranges::any_of(reading.variablesOf(index), [&](int other) {
                   return !own.contains(other) &&
                          index.factorOf(other) == index.factorOf(*own.begin());
               });
    });
}

void describeRows(Layout& layout, int array, const std::optional<Room>& most, LengthGuess& guess) {
    Reading& reading = layout.reading;
    for (const Row& row : layout.rows) {
        const Use& use = reading.uses[row.use];
        const std::set<int> scalars = reading.all(Kind::Scalar, row.length);
        const bool isPixel = scalars.size() == 1 &&
                             isNamed(reading.kernel->inputs[*scalars.begin()].name, ".*channels?");
        if (use.array == array && guess.rowLength.empty() && !isPixel) {
            guess.rowScalars = scalars;
            // Rows times columns, as one would write it.
            if (const auto height = most ? most->length.over(row.length) : std::nullopt;
                height && !scalars.empty() && height->number() != 1 && !guess.formula.empty() &&
                !holdsOffsets(layout, array)) {
                const auto factor = [&](const Polynomial& sum) {
                    const std::string text = formulaOf(reading, sum);
                    return text.find_first_of("+-/") == std::string::npos ? text : "(" + text + ")";
                };
                guess.formula = factor(*height) + "*" + factor(row.length);
            }
            guess.rowLength = textOf(
                layout,
                use.perElement == 1
                    ? row.length
                    : reading.add({Kind::Quotient, -1, {row.length, Polynomial(use.perElement)}}));
        }
    }
}

}  // namespace

bool holdsOffsets(const Layout& layout, int array) {
    const Reading& reading = layout.reading;
    return std::ranges::any_of(reading.limits, [&](const Limit& limit) {
        return reading.has(Kind::Round, limit.value) &&
               reading.all(Kind::Loaded, limit.bound).contains(array) &&
               (reading.has(Kind::Loaded, limit.value) ||
                reading.variablesOf(limit.bound).size() > 1);
    });
}

LengthGuess guessLength(Layout& layout, const Sizes& sizes, int array) {
    Reading& reading = layout.reading;
    LengthGuess guess;
    std::optional<Room> most;
    std::set<int64_t> shifts;
    for (size_t place = 0; place < reading.uses.size(); ++place) {
        const Use& use = reading.uses[place];
        if (use.array != array) {
            continue;
        }
        Measurer measurer(layout, sizes, use);
        std::optional<Room> room = measurer.of(use.index);
        if (room && use.perElement != 1) {
            room->length =
                reading.add({Kind::Quotient, -1, {room->length, Polynomial(use.perElement)}});
        }
        // What the launch happens to cover does not make an array longer than its count says.
        const auto rank = [&](const Room& own) {
            return std::tuple(own.isCounted || own.length.number(), measurer.sizeOf(own),
                              own.isCounted);
        };
        if (!reading.varies(use.index) && use.index.number() >= 0 && use.perElement == 1) {
            guess.leastLength =
                std::max<double>(guess.leastLength, static_cast<double>(use.index.constant()) + 1);
        }
        if (room && (!most || rank(*room) > rank(*most))) {
            most = room;
            guess.value = measurer.sizeOf(*room);
        }
        guess.isIrregular |= !room && reading.varies(use.index);
        shifts.insert(use.index.constant());
        guess.mayBeLonger |=
            hasOwnMargin(layout, place) || countsFromData(reading, use.index) ||
            (!room && reading.has(Kind::Scalar, use.index) && reading.has(Kind::Opaque, use.index));
    }
    if (most && most->isCounted) {
        const bool hasEnd = holdsOffsets(layout, array) && shifts.size() > 1;
        guess.formula = textOf(layout, most->length + Polynomial(hasEnd ? 1 : 0));
        guess.scalars = reading.all(Kind::Scalar, most->length);
        // The end of a range of work need not be the array's.
        guess.mayBeLonger |= std::ranges::any_of(guess.scalars, [&](int scalar) {
            return isNamed(reading.kernel->inputs[scalar].name,
                           ".*(end|last|stop)(_?(idx|index))?");
        });
    } else if (most) {
        guess.byLaunch = formulaOf(reading, most->length);
    }
    describeRows(layout, array, most, guess);
    return guess;
}

}  // namespace warplens::lone
