// A run that `warplens-check --save` wrote, read back so that it shows with no engine and no GPU.
#pragma once

#include "gui/state/run_result.h"

#include <QCoreApplication>

namespace warplens {

struct Recording {
    Q_DECLARE_TR_FUNCTIONS(Recording)
public:
    QString path;
    /// Has at least one source.
    Request request;
    /// Has an outline and a final report.
    RunResult result;

    /// Goes by the content, whatever the file is called.
    [[nodiscard]] static bool isIn(const QString& file);
    /// Gives the reason of a failure, and nothing on success.
    [[nodiscard]] std::optional<QString> load(const QString& file);
};

}  // namespace warplens
