#include "gui/map/legend.h"

#include "gui/arrays/shading.h"
#include "gui/theme/theme.h"
#include "gui/theme/words.h"

#include <QPainter>

namespace warplens {

Legend::Legend() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    theme::follow(this, [this] { setMinimumHeight(theme::px(22)); });
}

void Legend::setLooks(std::set<Look> looks, std::map<Look, uint64_t> numbers) {
    shown = std::move(looks);
    counts = std::move(numbers);
    update();
}

void Legend::setScale(std::optional<std::pair<double, double>> ends) {
    scale = ends;
    update();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    // Mistakes first, since a narrow window drops the last entries.
    const std::initializer_list<std::pair<Look, QString>> entries{
        {Look::Race, tr("race")},
        {Look::Outside, tr("outside the array")},
        {Look::StrayThread, tr("goes outside")},
        {Look::ReadUnset, tr("read while unset")},
        {Look::Wrong, tr("not as expected")},
        {Look::RunningThread, tr("runs")},
        {Look::MaskedThread, tr("masked off")},
        {Look::WaitingThread, tr("waits at a barrier")},
        {Look::NeverWritten,
         shown.contains(Look::AbsentThread) || shown.contains(Look::RunningThread)
             ? tr("not written yet")
             : tr("never written")},
        {Look::AbsentThread, tr("not begun, or ended")},
        {Look::IdleThread, tr("idle thread")},
        {Look::Written, tr("written, in its block's colour")},
        {Look::Input, tr("only read")}};
    const int swatch = theme::px(14);
    const int top = (height() - swatch) / 2;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme::textFont(11));
    int left = 0;
    const auto fits = [&](const QString& text, int more) {
        return left + more + painter.fontMetrics().horizontalAdvance(text) + 7 < width();
    };
    const auto write = [&](const QString& text) {
        painter.setPen(theme::muted);
        painter.drawText(QRect(left, 0, width(), height()), Qt::AlignVCenter, text);
        left += painter.fontMetrics().horizontalAdvance(text) + 5;
    };
    for (const auto& [look, name] : entries) {
        const auto count = counts.find(look);
        const QString text =
            count != counts.end() ? tr("%1: %2").arg(name, Words::number(count->second)) : name;
        if (shown.contains(look) && fits(text, swatch)) {
            paintCell(painter, {left, top, swatch, swatch}, {look, theme::blockColour(0)}, {},
                      false);
            left += swatch + 5;
            write(text);
            left += 9;
        }
    }
    if (!scale) {
        return;
    }
    constexpr int shades = 8;
    const QString lowest = QString::number(scale->first);
    const QString highest = QString::number(scale->second);
    if (fits(lowest + highest, shades * swatch / 2 + 5)) {
        write(lowest);
        for (int shade = 0; shade < shades; ++shade, left += swatch / 2) {
            painter.fillRect(left, top, swatch / 2, swatch, Shading::shade(shade / (shades - 1.0)));
        }
        left += 5;
        write(highest);
    }
}

}  // namespace warplens
