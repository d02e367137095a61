// The built-in examples, read from resources/examples: ordinary sources, each a mistake and its
// fix.
#pragma once

#include "gui/state/document.h"

namespace warplens {

struct Example {
    /// Its folder, which holds mistake.cu and fixed.cu.
    QString name;
    QString title;
    QString teaching;
    /// The kind of finding that the mistake gives.
    std::string finding;
    RunSettings settings;

    [[nodiscard]] std::string source(bool fixed) const;
};

std::vector<Example> loadExamples();

}  // namespace warplens
