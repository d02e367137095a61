// The limits that a kernel's strides and names imply, where its code compares nothing.
#include "engine/lone/layout.h"
#include "engine/lone/numbers.h"

#include <algorithm>
#include <ranges>

namespace warplens::lone {

bool Layout::isLimited(int lead) const {
    return lead < 0 || std::ranges::any_of(
                           reading.limits,
                           [&](const Limit& limit) {
                               const int own = start.leadOf(limit.value);
                               const bool strides =
                                   reading.symbols[lead].kind == Kind::Block &&
                                   reading.symbolsIn(limit.value).contains(lead) && own >= 0 &&
                                   reading.has(Kind::GridDim, limit.value.factorOf(own));
                               return (own == lead || strides) && counts(limit);
                           });
}

void Layout::imply(const Polynomial& value, const Polynomial& bound) {
    reading.limits.push_back({reading.varyingPart(value), bound, false, true});
}

bool Layout::implyNamed(const Polynomial& value, const char* pattern, const Polynomial& times) {
    std::pair<int, int> best{0, 0};
    for (int place = 0; place < std::ssize(roles); ++place) {
        const Input& input = reading.kernel->inputs[place];
        const bool isSpan = reading.powersOfTwo.contains(place) && !reading.has(Kind::Block, value);
        const bool isTaken = isNamed(input.name, shortNames) &&
                             std::ranges::any_of(reading.symbols, [&](const Symbol& symbol) {
                                 return symbol.kind == Kind::Scalar && symbol.which == place;
                             });
        const bool isSpare = isNamedAsCount(input) && !isTaken &&
                             (pattern != targetNames || !isNamed(input.name, entryNames));
        if ((roles[place] == Role::None && (isSpan || isSpare)) ||
            (isSpan && roles[place] == Role::Offset)) {
            best = std::max(best, {isNamed(input.name, pattern) ? 2 : 1, -place});
        }
    }
    if (best.first != 0) {
        roles[-best.second] = Role::Extent;
        named.insert(-best.second);
        imply(value, times * reading.add({Kind::Scalar, -best.second}));
    }
    return best.first != 0;
}

/// In (b * M + blockIdx.y) * size, blockIdx.y stays below M, however `size` is made up.
void Layout::implyForNestedBlocks(const Polynomial& index) {
    const std::set<int> variables = reading.variablesOf(index);
    for (const int block : variables) {
        const Polynomial step = index.factorOf(block);
        if (reading.symbols[block].kind != Kind::Block || step.terms.size() < 2) {
            continue;
        }
        for (const int other : variables) {
            for (const int scalar : reading.all(Kind::Scalar, index.factorOf(other))) {
                if (const Polynomial bound = reading.add({Kind::Scalar, scalar});
                    step * bound == index.factorOf(other) && !isLimited(block)) {
                    imply(Polynomial::of(block), bound);
                }
            }
        }
    }
}

/// In i / (width * height), the quotient counts planes.
void Layout::implyForFlatIndex(const Polynomial& index) {
    for (const int variable : reading.variablesOf(index)) {
        const Symbol symbol = reading.symbols[variable];
        if (symbol.kind == Kind::Quotient && reading.has(Kind::Scalar, symbol.parts[1]) &&
            !reading.varies(symbol.parts[1]) &&
            reading.variablesOf(symbol.parts[0]) ==
                std::set{coordinate(Kind::Thread, 0), coordinate(Kind::Block, 0)} &&
            !isLimited(coordinate(Kind::Block, 0))) {
            implyNamed(symbol.parts[0], rowNames, symbol.parts[1]);
        }
    }
}

void Layout::implyLimits() {
    for (const Use& use : reading.uses) {
        implyForNestedBlocks(use.index);
        implyForFlatIndex(use.index);
    }
    const auto isGiven = [&](const Use& use) { return reading.fixed(use.array) == nullptr; };
    for (const Row& row : rows) {
        const int lead = start.leadOf(row.inner);
        if (!isLimited(lead) && reading.variablesOf(row.inner).contains(lead) &&
            (isGiven(reading.uses[row.use]) || !reading.has(Kind::Block, row.inner))) {
            imply(row.inner, row.stride);
        }
    }
    for (const Row& row : rows | std::views::reverse) {
        const int lead = start.leadOf(row.outer);
        if (isGiven(reading.uses[row.use]) && !isLimited(lead) &&
            reading.symbols[lead].kind != Kind::Loaded && !implyNamed(row.outer, rowNames) &&
            reading.has(Kind::Thread, row.outer) && reading.has(Kind::Block, row.outer) &&
            reading.variablesOf(row.outer).contains(lead) &&
            !reading.has(Kind::Scalar, row.outer.factorOf(lead)) &&
            (!row.stride.number() || reading.has(Kind::Thread, row.inner))) {
            imply(row.outer, row.stride);
        }
    }
    std::vector<const Use*> plainest;
    for (const Use& use : reading.uses) {
        if (isGiven(use) && use.perElement == 1 && start.leadOf(use.index) >= 0) {
            plainest.push_back(&use);
        }
    }
    std::ranges::sort(plainest, {}, [&](const Use* use) {
        return std::tuple(!reading.has(Kind::Thread, use->index),
                          !reading.has(Kind::Block, use->index),
                          start.stepOf(use->index, start.leadOf(use->index)), use);
    });
    for (const Use* use : plainest) {
        const int lead = start.leadOf(use->index);
        const Kind kind = reading.symbols[lead].kind;
        if (!isLimited(lead) &&
            (kind == Kind::Block || (kind == Kind::Thread && !reading.reads(Kind::Block, 0)))) {
            implyNamed(use->index, lengthNames);
        }
    }
    for (const Limit& limit : reading.limits) {
        const bool isAlongX =
            reading.all(reading.reads(Kind::Block, 0) ? Kind::Block : Kind::Thread, limit.value)
                .contains(0);
        if (isAlongX && counts(limit) && mainCount.terms.empty() && !reading.varies(limit.bound)) {
            mainCount = limit.bound;
        }
    }
    for (const Use& use : reading.uses) {
        if (const int lead = start.leadOf(use.index.where([&](const Product& product, int64_t) {
                return reading.has(Kind::Loaded, Polynomial(1, product));
            }));
            lead >= 0 && reading.symbols[lead].kind == Kind::Loaded && !isLimited(lead)) {
            implyForLoaded(use, lead);
        }
    }
}

bool Layout::assumeLength() {
    const std::vector<Input>& inputs = reading.kernel->inputs;
    const auto length = std::ranges::find_if(inputs, [](const Input& input) {
        return isNamedAsCount(input) && isNamed(input.name, lengthNames);
    });
    assumesLength = length != inputs.end() &&
                    std::ranges::none_of(reading.uses,
                                         [&](const Use& use) { return reading.varies(use.index); });
    if (assumesLength) {
        const auto place = static_cast<int>(length - inputs.begin());
        roles[place] = Role::Extent;
        mainCount = reading.add({Kind::Scalar, place});
        giveStartValues();
    }
    return assumesLength;
}

void Layout::implyForLoaded(const Use& use, int loaded) {
    const int source = reading.symbols[loaded].which;
    const bool boundsLoop = std::ranges::any_of(reading.limits, [&](const Limit& limit) {
        return reading.has(Kind::Loaded, limit.bound) &&
               reading.all(Kind::Loaded, limit.bound - limit.value).contains(source);
    });
    if (source < 0 || reading.fixed(source) != nullptr || boundsLoop) {
        return;
    }
    const Polynomial value = Polynomial::of(loaded);
    const FixedArray* target = reading.fixed(use.array);
    const int64_t step = use.index.factorOf(loaded).number().value_or(0);
    // Where the target is also walked by a counter, that one's bound is its length.
    for (const Use& other : reading.uses) {
        for (const size_t guard : other.guards) {
            const Limit limit = reading.limits[guard];
            if (other.array == use.array && step == 1 && other.index == limit.value &&
                !reading.varies(limit.bound) && reading.has(Kind::Scalar, limit.bound)) {
                imply(value, limit.bound);
                return;
            }
        }
    }
    if (reading.kernel->inputs[source].type.size == 1 && (target == nullptr || step == 0)) {
        imply(value, Polynomial(256));
    } else if (target != nullptr && !target->isDynamic && step > 0) {
        imply(value, Polynomial(static_cast<int64_t>(target->declaration.bytes /
                                                     target->declaration.type.size) /
                                step));
    } else if ((use.kind != AccessKind::Write || use.adds) && implyNamed(value, targetNames)) {
        return;
    } else if (!mainCount.terms.empty()) {
        imply(value, mainCount);
    }
}

}  // namespace warplens::lone
