// The controls that move through the drawn launch, and a line that says what the shown step does.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace warplens {

class GlyphButton;
class Workbench;

class TimeBar : public QWidget {
    Q_OBJECT
public:
    explicit TimeBar(Workbench& bench);

private:
    void refresh();
    void stride(bool backward);
    void togglePlaying();
    [[nodiscard]] Stride chosenStride() const;
    [[nodiscard]] QString caption() const;
    [[nodiscard]] QString describe(const Step& step) const;

    Workbench& workbench;
    GlyphButton* play;
    QComboBox* strides;
    QComboBox* speeds;
    QLabel* told;
};

}  // namespace warplens
