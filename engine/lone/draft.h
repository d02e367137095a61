// A lone kernel's set-up for one size of block: the user's choices, and guesses for all else.
#pragma once

#include "engine/lone/block_guess.h"
#include "engine/lone/length_guess.h"
#include "engine/lone/scalar_guess.h"
#include "engine/lone/trial_run.h"

namespace warplens::lone {

/// A set-up, with what it takes to explain the findings that come of it.
struct Setup : LoneSetup {
    /// As in ScalarGuess, by name.
    std::map<std::string, int64_t> wholeValues;
    std::map<std::string, int64_t> multiples;
    /// The arrays in which the data decides what is written, so that gaps mean nothing; each
    /// with the arrays that decide, as in Use::array.
    std::map<std::string, std::set<int>> sparseArrays;
    /// Where only the largest block runs clean: what goes wrong with a likelier one.
    std::string smallerBlockFails;
    /// As in Inputs.
    std::map<size_t, uint64_t> ghostCells;
};

/// Scalars that are settled, as text, and why; the reason is empty where the user chose.
struct Settled {
    std::map<std::string, std::pair<std::string, std::string>> scalars;
    std::optional<Dim3> grid;
    std::string gridReason;
    std::optional<uint64_t> sharedBytes;
    std::string sharedReason;
    std::span<const ArrayChoice> arrays;
};

class Draft {
public:
    /// Throws BadFormula, as the rest does.
    Draft(const Bench& surroundings, const Reading& reading, const BlockGuess& block,
          Settled choices);

    /// Runs it with room to spare in the arrays whose length is still open.
    TrialRun rehearse();
    /// Closes what is open, by a rehearsal if need be.
    Setup finish();
    /// Whether much of an array of known length that the trial writes stays unwritten.
    [[nodiscard]] bool leavesGaps(const TrialRun& trial) const;
    /// How many threads along each axis the guards of a single block let through.
    [[nodiscard]] Dim3 blockForScalars() const;

private:
    void fitScalarsToData();
    void describeScalars();
    void describeArray(size_t place);
    void applyChoice(Argument& argument) const;
    void closeLength(size_t place, const TrialRun& trial);
    void addGhostCells(size_t place, const Reach& reach);
    void fillUnusedCounts(Inputs& inputs);
    void markImages(LoneSetup& marked, Inputs& inputs) const;
    [[nodiscard]] Given given() const;

    const Bench& bench;
    const Kernel& kernel;
    Layout layout;
    Settled settled;
    ScalarGuess scalars;
    Setup setup;
    /// The arrays whose length a rehearsal has a say in.
    std::map<size_t, LengthGuess> open;
};

}  // namespace warplens::lone
