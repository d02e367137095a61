// A kernel's indices and comparisons as formulas over its scalars and a thread's coordinates. It is
// the evidence from which the set-up of a lone kernel is inferred.
#pragma once

#include "engine/emulator/kernel.h"
#include "engine/lone/polynomial.h"

#include <set>

namespace warplens {
class Program;
}

namespace warplens::lone {

struct Symbol {
    enum class Kind : uint8_t {
        // `which` is the axis.
        Thread,
        Block,
        BlockDim,
        GridDim,
        /// `which` is a place in Kernel::inputs.
        Scalar,
        /// An array's address. `which` is as in Use::array.
        Start,
        /// How often a loop has gone round.
        Round,
        /// An element of the array `which`; its index is the only part.
        Loaded,
        Quotient,
        Remainder,
        Least,
        Greatest,
        /// Any one of the parts.
        Choice,
        /// A counter that is doubled or halved, from its only part.
        Doubling,
        /// Depends on its parts in some other way. `which` is 0 for a variable that a loop
        /// changes; its only part is then what it starts from.
        Opaque,
    };

    Kind kind = Kind::Opaque;
    int which = -1;
    std::vector<Polynomial> parts;
    /// Itself and all that its parts are made of; what is loaded stands for itself alone.
    std::set<int> within;
    /// It may differ between threads or between rounds.
    bool varies = false;
};

using Kind = Symbol::Kind;

/// The first symbols are the coordinates and the launch's sizes.
constexpr int coordinate(Kind kind, int axis) {
    return 3 * static_cast<int>(kind) + axis;
}

/// A comparison, turned so that it keeps what varies below what does not.
struct Limit {
    Polynomial value;
    Polynomial bound;
    bool isInclusive = false;
    /// The code does not compare; the layout of an array asks for it.
    bool isImplied = false;
};

/// A shared, constant or local array.
struct FixedArray {
    Declaration declaration;
    bool isShared = false;
    bool isDynamic = false;
};

/// One access of the code.
struct Use {
    /// A place in Kernel::inputs, or from there on in Reading::fixedArrays.
    int array = 0;
    /// In elements, or in bytes where `perElement` is not 1.
    Polynomial index;
    int64_t perElement = 1;
    /// How many elements it moves at once.
    int64_t width = 1;
    AccessKind kind = AccessKind::Read;
    /// It is atomic, or stores a sum.
    bool adds = false;
    /// The Round of each loop around it.
    std::vector<int> loops;
    /// The limits that a thread has to pass on its way here.
    std::set<size_t> guards;
};

struct Reading {
    Reading();

    /// Equal symbols get one number, but for opaque ones.
    Polynomial add(Symbol symbol);
    [[nodiscard]] std::set<int> symbolsIn(const Polynomial& sum) const;
    /// The `which` of each symbol of this kind that the sum depends on.
    [[nodiscard]] std::set<int> all(Kind kind, const Polynomial& sum) const;
    [[nodiscard]] bool has(Kind kind, const Polynomial& sum) const {
        return !all(kind, sum).empty();
    }
    [[nodiscard]] Polynomial varyingPart(const Polynomial& sum) const;
    [[nodiscard]] bool varies(const Polynomial& sum) const {
        return !varyingPart(sum).terms.empty();
    }
    /// The varying symbols that stand in the sum itself.
    [[nodiscard]] std::set<int> variablesOf(const Polynomial& sum) const;
    /// Null for a pointer that the kernel is given.
    [[nodiscard]] const FixedArray* fixed(int array) const;
    [[nodiscard]] bool reads(Kind kind, int axis) const {
        return coordinatesRead.contains(coordinate(kind, axis));
    }
    [[nodiscard]] bool hasShared() const;

    const Kernel* kernel = nullptr;
    std::vector<Symbol> symbols;
    std::vector<FixedArray> fixedArrays;
    std::vector<Use> uses;
    std::vector<Limit> limits;
    /// The differences that the code compares with zero, where they do not vary.
    std::vector<Polynomial> equalities;
    std::set<int> coordinatesRead;
    /// The scalars that a doubled or halved counter starts from or runs up to.
    std::set<int> powersOfTwo;
    /// The arrays whose elements something is divided by.
    std::set<int> divisors;
    /// The arrays whose elements are compared with each other.
    std::set<int> ranked;
    bool worksInWarps = false;
    bool asserts = false;
};

Reading readKernel(const Kernel& kernel, const Program& program);

}  // namespace warplens::lone
