// A lone kernel's arguments in memory, made from a set-up whose lengths and contents are formulas.
#pragma once

#include "engine/emulator/program.h"
#include "engine/model/expression.h"

#include <set>

namespace warplens::lone {

/// What a lone kernel runs in.
struct Bench {
    const Request& request;
    Program& program;
    Allocations& allocations;
    std::span<const NamedConstant> constants;
    std::vector<Allocation*> openConstants;
};

template <typename Choice>
const Choice* choiceFor(const std::vector<Choice>& choices, const std::string& name) {
    const auto found = std::ranges::find(choices, name, &Choice::name);
    return found == choices.end() ? nullptr : &*found;
}

/// The __constant__ variables that have no value of their own, since a host would give them one.
std::vector<Allocation*> findOpenConstants(Allocations& allocations);

/// The set-up's arguments are the kernel's inputs, and then open constants. All that takes a
/// formula throws BadFormula, with a message that names the argument.
class Inputs : public Names {
public:
    /// Fills in each array's count.
    Inputs(const Bench& surroundings, const Kernel& kernel, LoneSetup& arguments);
    Inputs(const Inputs&) = delete;
    Inputs& operator=(const Inputs&) = delete;
    ~Inputs() override;

    /// Makes all arrays, and gives the block of arguments that points to them.
    std::vector<uint8_t> allocate();
    Allocation& array(size_t place);
    /// Stores the formula's value for each element of the array at `place` into `bytes`.
    void evaluate(const std::string& formula, size_t place, uint8_t* bytes);
    /// 0 where the array has no rows.
    uint64_t rowLength(size_t place);
    /// As LoneSetup::inputsDigest.
    uint64_t digest();

    std::optional<Number> scalar(const std::string& name) override;
    std::optional<uint64_t> length(const std::string& name) override;
    Number element(const std::string& name, uint64_t index, const std::string& field) override;

    const LoneSetup& setup;
    /// By place, for the arrays that have any: the elements before the one that the kernel is
    /// given.
    std::map<size_t, uint64_t> ghostCells;

private:
    /// The element whose formula is being worked out.
    struct Position {
        uint64_t index = 0;
        uint64_t rowLength = 0;
        size_t field = 0;
    };

    [[nodiscard]] size_t placeOf(const std::string& name) const;
    uint64_t count(size_t place);
    uint64_t sizeFrom(const std::string& formula);
    void fill(size_t place, uint8_t* bytes);

    const Bench& bench;
    const Kernel& launched;
    std::vector<Argument>& all;
    std::vector<uint8_t> block;
    std::map<size_t, Allocation*> arrays;
    std::set<size_t> measured;
    /// The lengths and contents that are under way, by place and whether it is the length.
    std::set<std::pair<size_t, bool>> open;
    std::optional<Position> position;
};

}  // namespace warplens::lone
