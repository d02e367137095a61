// Builds a Routine from operations on as many registers as one likes. It drops what is unused,
// moves what is the same in every block to the prologue, and packs the registers.
#pragma once

#include "engine/emulator/code.h"

#include <span>

namespace warplens {

class Assembler {
public:
    /// Until `finish`, a Register's `at` is just its number; 0 is none.
    struct Step {
        Handler run = nullptr;
        std::vector<Register> in;
        int64_t immediate = 0;
        uint32_t site = 0;
        Register out;
        /// Block numbers.
        std::array<int32_t, 2> targets{-1, -1};
    };

    /// May be written many times.
    Register variable(bool wide) { return fresh(wide, Life::Lasting); }
    Register constant(uint64_t bits, bool wide);
    /// The result depends on the operands alone.
    Register compute(Step step, bool wide);
    /// The result depends on the warp's state, but nothing else depends on the step.
    Register look(Step step, bool wide) { return append(std::move(step), wide, true); }
    /// The step has an effect as well as a result.
    Register act(Step step, bool wide) { return append(std::move(step), wide, false); }
    void act(Step step) { body.push_back({std::move(step), block}); }
    void move(Register to, Register from);

    /// Blocks are numbered from 0, as they are begun.
    void beginBlock() { ++block; }
    /// Gives its place in Routine::lists.
    int64_t addList(const Registers& list);

    void finish(Routine& routine);

private:
    /// A passing register is written once and read in the same block only.
    enum class Life : uint8_t { Passing, Lasting, Invariant };
    struct Value {
        bool wide = true;
        Life life = Life::Lasting;
        uint32_t readers = 0;
        int32_t block = 0;
        uint32_t at = 0;
    };
    struct Placed : Step {
        int32_t block = 0;
        bool droppable = false;
        bool isMove = false;
    };

    Register fresh(bool wide, Life life);
    Register append(Step step, bool wide, bool droppable);
    void dropUnused(std::vector<Placed>& steps);
    void mergeMoves();
    uint32_t packRegisters();
    [[nodiscard]] std::vector<Op> encode(std::span<const Placed> steps) const;

    std::vector<Value> values{1};
    std::vector<Placed> prologue;
    std::vector<Placed> body;
    std::vector<Registers> lists;
    std::map<std::pair<uint64_t, bool>, Register> constants;
    int32_t block = -1;
};

}  // namespace warplens
