// What a kernel's code says about a site, with one launch's sizes and arguments filled in. It is
// the evidence from which a mistake's cause is named.
#pragma once

#include "engine/model/coordinates.h"
#include "engine/model/place.h"

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace warplens {

/// How an offset, in bytes, follows one coordinate: x, y, z, or a loop's rounds.
struct IndexPart {
    /// For the next thread, or the next round.
    int64_t step = 0;
    int64_t blockStep = 0;
    /// A condition keeps the coordinate below this.
    std::optional<int64_t> bound;

    [[nodiscard]] bool counts() const { return step != 0 || blockStep != 0; }
};

/// A multiplication in 32 bits, with its exact result as a sum over the thread's coordinates.
struct IndexProduct {
    Place place;
    std::array<IndexPart, 3> axes;
    int64_t constant = 0;
};

/// An access's offset as a sum.
struct IndexForm {
    std::array<IndexPart, 3> axes;
    std::vector<IndexPart> loops;
    int64_t constant = 0;
    /// The parts above are the whole sum.
    bool isComplete = true;
    /// Some of the rest is read from memory.
    bool dependsOnData = false;
    /// A condition around the access depends on the thread.
    bool isGuarded = false;
    /// A condition keeps the sum, without its constant, below this many bytes.
    std::optional<int64_t> limit;
    /// Those that the offset is computed from, inner ones first.
    std::vector<IndexProduct> products;
};

/// The ways from one of two accesses to the other.
struct Passage {
    /// The two sites, as they stand in the code.
    uint32_t first = 0;
    uint32_t second = 0;
    /// A way from the first to the second has no barrier.
    bool isOpen = false;
    /// The loop in which a way from the second back to the first has none.
    Place openLoop;
    /// A barrier that lies between them.
    Place barrier;
};

/// What a store does to the element that its thread has just loaded.
enum class Update : uint8_t { None, Adds, Replaces };

/// Where the lock or the flag between two accesses lives.
enum class Signal : uint8_t { None, PerBlock, Common };

struct NamedNumber {
    std::string name;
    int64_t value = 0;
};

class CodeFacts {
public:
    virtual ~CodeFacts() = default;
    /// Of the same launch with other sizes.
    [[nodiscard]] virtual std::shared_ptr<const CodeFacts> resized(const Shape& sizes) const = 0;
    [[nodiscard]] virtual IndexForm indexAt(uint32_t site) const = 0;
    /// Whether one of the two loads an element, and the other then stores to that same one.
    [[nodiscard]] virtual Update updates(uint32_t one, uint32_t other) const = 0;
    [[nodiscard]] virtual Passage passage(uint32_t one, uint32_t other) const = 0;
    /// Whether an atomic or volatile store follows the first, and the second awaits such a load.
    [[nodiscard]] virtual Signal signalBetween(uint32_t earlier, uint32_t later) const = 0;
    /// Whether what the site loads becomes part of an index.
    [[nodiscard]] virtual bool feedsIndex(uint32_t site) const = 0;
    /// The load whose value the site stores as it is.
    [[nodiscard]] virtual std::optional<uint32_t> copiedFrom(uint32_t site) const = 0;
    /// The extern __shared__ array that the site goes through, or empty.
    [[nodiscard]] virtual std::string externNameAt(uint32_t site) const = 0;
    /// The site's place, and then those of the calls that lead to it.
    [[nodiscard]] virtual std::vector<Place> callsTo(uint32_t site) const = 0;
    /// The kernel's integer arguments.
    [[nodiscard]] virtual std::vector<NamedNumber> numbers() const = 0;
    /// The pointer parameters that point to this address.
    [[nodiscard]] virtual std::vector<std::string> namesOf(uint64_t address) const = 0;
};

}  // namespace warplens
