// Keeps a run's outcome from the views, so that a class can guess it first.
#pragma once

#include "gui/state/run_result.h"

namespace warplens {

/// Results: all but the threads, the arrays and the inputs' values; so the findings too.
enum class Hidden : uint8_t { Nothing, Findings, Results };

class Concealment {
public:
    [[nodiscard]] Hidden level() const { return hidden; }
    /// What is left of the result that was last given to update().
    [[nodiscard]] const RunResult& result() const { return left; }

    void setLevel(Hidden wanted);
    /// A part that is the same as last time gives the same part again.
    void update(const RunResult& whole);

private:
    Hidden hidden = Hidden::Nothing;
    RunResult known;
    RunResult left;
};

}  // namespace warplens
