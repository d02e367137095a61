// The report that people read, in a compiler's form.
#pragma once

#include "engine/model/model.h"

#include <optional>
#include <span>

namespace warplens {

struct Outcome {
    Report report;
    /// For a lone kernel.
    std::optional<LoneSetup> setup;
    std::optional<Trial> trial;
};

std::string textReport(const Outcome& outcome, std::span<const SourceFile> sources, bool coloured);

}  // namespace warplens
