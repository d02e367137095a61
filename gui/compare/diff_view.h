// The changed lines of a text, with the changed part of each marked.
#pragma once

#include "gui/compare/line_diff.h"

#include <QLabel>

namespace warplens {

class DiffView : public QLabel {
    Q_OBJECT
public:
    DiffView();

    /// It hides where nothing has changed.
    void showDiff(std::vector<DiffLine> lines);
    /// "− old" and "+ new", as they are drawn.
    [[nodiscard]] QStringList changes() const;

private:
    void restyle();

    std::vector<DiffLine> shown;
    size_t leftOut = 0;
};

}  // namespace warplens
