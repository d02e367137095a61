#include "gui/map/legend.h"

#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {

Legend::Legend() {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    setMinimumHeight(22);
}

void Legend::setLooks(std::set<Look> looks) {
    shown = std::move(looks);
    update();
}

void Legend::paintEvent(QPaintEvent* /*event*/) {
    // Mistakes first, since a narrow window drops the last entries.
    const std::initializer_list<std::pair<Look, QString>> entries{
        {Look::Race, tr("race")},
        {Look::Outside, tr("outside the array")},
        {Look::StrayThread, tr("goes outside")},
        {Look::ReadUnset, tr("read while unset")},
        {Look::NeverWritten, tr("never written")},
        {Look::IdleThread, tr("idle thread")},
        {Look::Written, tr("written, in its block's colour")},
        {Look::Input, tr("only read")}};
    constexpr int swatch = 14;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme::textFont(11));
    int left = 0;
    for (const auto& [look, name] : entries) {
        const QRect text(left + swatch + 5, 0, painter.fontMetrics().horizontalAdvance(name) + 2,
                         height());
        if (shown.contains(look) && text.right() < width()) {
            paintCell(painter, {left, (height() - swatch) / 2, swatch, swatch},
                      {look, theme::blockColour(0)}, {}, false);
            painter.setPen(theme::muted);
            painter.drawText(text, Qt::AlignVCenter, name);
            left = text.right() + 13;
        }
    }
}

}  // namespace warplens
