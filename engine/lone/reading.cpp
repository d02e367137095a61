#include "engine/lone/reading.h"

#include <algorithm>

namespace warplens::lone {

Reading::Reading() {
    for (const Kind kind : {Kind::Thread, Kind::Block, Kind::BlockDim, Kind::GridDim}) {
        for (int axis = 0; axis < 3; ++axis) {
            add({kind, axis});
        }
    }
}

Polynomial Reading::add(Symbol symbol) {
    const auto known = std::ranges::find_if(symbols, [&](const Symbol& other) {
        return other.kind == symbol.kind && other.kind != Kind::Opaque &&
               other.which == symbol.which && other.parts == symbol.parts;
    });
    const auto number = static_cast<int>(known - symbols.begin());
    if (known == symbols.end()) {
        symbol.within = {number};
        for (const Kind kind :
             {Kind::Thread, Kind::Block, Kind::Round, Kind::Loaded, Kind::Doubling}) {
            symbol.varies |= symbol.kind == kind;
        }
        for (const Polynomial& part : symbol.parts) {
            symbol.varies |= varies(part);
            if (symbol.kind != Kind::Loaded) {
                symbol.within.merge(symbolsIn(part));
            }
        }
        symbols.push_back(std::move(symbol));
    }
    return Polynomial::of(number);
}

std::set<int> Reading::symbolsIn(const Polynomial& sum) const {
    std::set<int> found;
    for (const auto& [product, factor] : sum.terms) {
        for (const int symbol : product) {
            found.insert(symbols[symbol].within.begin(), symbols[symbol].within.end());
        }
    }
    return found;
}

std::set<int> Reading::all(Kind kind, const Polynomial& sum) const {
    std::set<int> found;
    for (const int symbol : symbolsIn(sum)) {
        if (symbols[symbol].kind == kind) {
            found.insert(symbols[symbol].which);
        }
    }
    return found;
}

Polynomial Reading::varyingPart(const Polynomial& sum) const {
    return sum.where([&](const Product& product, int64_t) {
        return std::ranges::any_of(product, [&](int symbol) { return symbols[symbol].varies; });
    });
}

std::set<int> Reading::variablesOf(const Polynomial& sum) const {
    std::set<int> found;
    for (const auto& [product, factor] : sum.terms) {
        std::ranges::copy_if(product, std::inserter(found, found.end()),
                             [&](int symbol) { return symbols[symbol].varies; });
    }
    return found;
}

const FixedArray* Reading::fixed(int array) const {
    const ptrdiff_t place = array - std::ssize(kernel->inputs);
    return place < 0 ? nullptr : &fixedArrays[place];
}

bool Reading::hasShared() const {
    return !kernel->sharedArrays.empty() || kernel->dynamicShared;
}

}  // namespace warplens::lone
