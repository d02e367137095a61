#include "engine/lone/length_guess.h"

#include "engine/lone/numbers.h"
#include "engine/lone/room.h"

#include <algorithm>

namespace warplens::lone {
namespace {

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

/// An exclusive scan keeps its total behind the last element.
bool holdsTotal(const Reading& reading, int array, const Polynomial& length) {
    return isNamed(reading.kernel->inputs[array].name, ".*(scan|prefix|offsets).*") &&
           std::ranges::any_of(reading.uses, [&](const Use& use) {
               return use.array == array && use.index == length;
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
    std::vector<Room> ofSingles;
    int64_t widest = 1;
    for (size_t place = 0; place < reading.uses.size(); ++place) {
        const Use& use = reading.uses[place];
        if (use.array != array) {
            continue;
        }
        std::optional<Room> room = roomFor(layout, sizes, use);
        // It starts where the array would end without it: a second matrix behind the first.
        if (room && most && use.index - reading.varyingPart(use.index) == most->length &&
            !std::ranges::includes(room->length.terms, most->length.terms) &&
            reading.symbolsIn(most->length).size() > 1) {
            room->length = room->length + most->length;
        }
        if (room && use.perElement != 1) {
            room->length =
                reading.add({Kind::Quotient, -1, {room->length, Polynomial(use.perElement)}});
        }
        // What the launch happens to cover does not make an array longer than its count says.
        const auto rank = [&](const Room& own) {
            return std::tuple(own.isCounted || own.length.number(), own.sizeWith(sizes),
                              own.isCounted);
        };
        if (!reading.varies(use.index) && use.index.number() >= 0 && use.perElement == 1) {
            guess.leastLength =
                std::max<double>(guess.leastLength, static_cast<double>(use.index.constant()) + 1);
        }
        if (room && (!most || rank(*room) > rank(*most))) {
            most = room;
            guess.value = room->sizeWith(sizes);
        }
        if (room && room->isCounted && use.width == 1) {
            ofSingles.push_back(*room);
        }
        widest = std::max(widest, use.width);
        guess.isIrregular |= !room && reading.varies(use.index);
        shifts.insert(use.index.constant());
        guess.mayBeLonger |=
            hasOwnMargin(layout, place) || countsFromData(reading, use.index) ||
            (!room && reading.has(Kind::Scalar, use.index) && reading.has(Kind::Opaque, use.index));
    }
    // A count of elements that also bounds vectors of them is a mistake, not a longer array.
    for (const Room& room : ofSingles) {
        if (most && widest > 1 && room.length * Polynomial(widest) == most->length) {
            most = room;
            guess.value = room.sizeWith(sizes);
        }
    }
    if (most && most->isCounted) {
        const bool hasEnd = (holdsOffsets(layout, array) && shifts.size() > 1) ||
                            holdsTotal(reading, array, most->length);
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
