#include "gui/launch/number_slider.h"

#include "gui/launch/setting_field.h"

#include <QSlider>
#include <QSpinBox>
#include <bit>

namespace warplens {

NumberSlider::NumberSlider(const QString& title, const QString& name, int least, int sliderMost,
                           int unit, int labelWidth)
    : slider(new QSlider(Qt::Horizontal)),
      box(makeSpinBox({}, least, std::numeric_limits<int>::max())) {
    setObjectName(name);
    for (int stop = least; stop <= sliderMost;) {
        stops.push_back(stop * unit);
        stop += stop < 32 ? 1 : static_cast<int>(std::bit_floor(static_cast<unsigned>(stop)) / 4);
    }
    slider->setRange(0, static_cast<int>(stops.size()) - 1);
    slider->setPageStep(4);
    slider->setAccessibleName(title);
    box->setSingleStep(unit);
    setLayout(makeRow({makeRowLabel(title, box, labelWidth), slider, box}));

    connect(slider, &QSlider::valueChanged, this, [this](int stop) { emit edited(stops[stop]); });
    connect(box, &QSpinBox::valueChanged, this, &NumberSlider::edited);
}

void NumberSlider::setValue(int value) {
    showValue(box, value);
    const QSignalBlocker quiet(slider);
    slider->setValue(static_cast<int>(std::ranges::lower_bound(stops, value) - stops.begin()));
}

void NumberSlider::setOverridden() {
    setTone(box, "warning");
}

void NumberSlider::setGuess(const std::string& reason) {
    showGuess(box, reason);
}

void NumberSlider::allowNegative() {
    box->setMinimum(std::numeric_limits<int>::min());
}

}  // namespace warplens
