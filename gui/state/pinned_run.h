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
    /// It is from a saved run, whose source runs only when the user asks for that.
    bool isRecorded = false;
};

}  // namespace warplens
