// A named number with a slider and a spin box. The slider takes single steps through small
// numbers and round steps through large ones; the box takes any number.
#pragma once

#include "gui/theme/widgets.h"

class QSlider;

namespace warplens {

class NumberSlider : public QWidget {
    Q_OBJECT
public:
    /// The slider runs from `least` to `sliderMost`, both times `unit`.
    NumberSlider(const QString& title, const QString& name, int least, int sliderMost, int unit = 1,
                 int labelWidth = narrowLabel);

    /// Sends no signal.
    void setValue(int value);
    /// Marks the value as differing from the source's, until setGuess.
    void setOverridden();
    /// As showGuess.
    void setGuess(const std::string& reason);
    void allowNegative();

signals:
    void edited(int value);

private:
    std::vector<int> stops;
    QSlider* slider;
    QSpinBox* box;
};

}  // namespace warplens
