// A run that is kept for comparison while the text, the settings or the document change.
#pragma once

#include "gui/state/run_result.h"

#include <QString>

namespace warplens {

struct PinnedRun {
    QString title;
    /// Runs it again, as for another launch's picture.
    Request request;
    RunResult result;
};

}  // namespace warplens
