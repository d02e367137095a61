// One trial laid out for comparing: the emulator's result, each build's outcomes side by side,
// and the sweep. Every outcome shows the same elements.
#pragma once

#include "gui/hardware/differences.h"

#include <QCoreApplication>
#include <QWidget>

class QVBoxLayout;

namespace warplens {

class TrialView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TrialView)
public:
    explicit TrialView(const Trial& trial);

private:
    struct ShownArray {
        /// In Trial::arrays.
        size_t place = 0;
        std::vector<size_t> elements;
        /// The longest text of any cell.
        int characters = 0;
    };

    void chooseArrays(const Trial& trial);
    /// With no outcome, the reference's values.
    void addValues(QVBoxLayout& column, const Trial& trial, const TrialOutcome* outcome) const;
    [[nodiscard]] QWidget* makeBuild(const Trial& trial, const TrialBuild& build) const;
    static QString verdict(const Trial& trial, const Tally& counts);

    std::vector<ShownArray> arrays;
};

}  // namespace warplens
