#include "gui/inspector/derivation_view.h"

#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {
namespace {

constexpr int padding = 8;
constexpr int lineHeight = 17;

/// One term alone needs no second line to give its number.
bool isPlain(const Derivation& derivation) {
    return derivation.terms.size() <= 1;
}

}  // namespace

DerivationView::DerivationView() {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void DerivationView::setDerivations(std::vector<Derivation> shown) {
    derivations = std::move(shown);
    setVisible(!derivations.empty());
    updateGeometry();
    update();
}

std::vector<DerivationView::Piece> DerivationView::pieces(int room) const {
    const QFontMetrics font(theme::codeFont());
    const int space = font.horizontalAdvance(' ');
    std::vector<Piece> all;
    int top = padding;
    for (const Derivation& derivation : derivations) {
        const bool plain = isPlain(derivation);
        const int rowHeight = plain ? lineHeight : 2 * lineHeight;
        int left = padding + 2;
        int indent = left;
        const auto add = [&](const QString& over, const QString& under, Ink ink) {
            const int width = std::max(font.horizontalAdvance(over), font.horizontalAdvance(under));
            if (left > indent && left + width > room - padding) {
                left = indent;
                top += rowHeight;
            }
            if (!over.isEmpty()) {
                all.push_back({over, {left, top, width, lineHeight}, plain ? ink : Ink::Source});
            }
            if (!under.isEmpty()) {
                all.push_back({under, {left, top + lineHeight, width, lineHeight}, ink});
            }
            left += width + space;
        };
        add(QString::fromStdString(derivation.name), {}, Ink::Source);
        indent = left;
        for (const Term& term : derivation.terms) {
            if (plain && term.text == derivation.result) {
                continue;
            }
            if (&term == &derivation.terms.front()) {
                add("=", plain ? "" : "=", plain ? Ink::Source : Ink::Number);
            }
            const QString under =
                QString::fromStdString(term.value.empty() ? term.text : term.value);
            add(QString::fromStdString(term.text), plain ? QString() : under,
                plain ? Ink::Source : Ink::Number);
        }
        const QString result = "= " + QString::fromStdString(derivation.result);
        add(plain ? result : QString(), plain ? QString() : result, Ink::Result);
        top += rowHeight + 4;
    }
    return all;
}

int DerivationView::heightForWidth(int room) const {
    const std::vector<Piece> all = pieces(room);
    return all.empty() ? 0 : all.back().rect.bottom() + padding;
}

void DerivationView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::desk);
    painter.drawRoundedRect(rect(), 7, 7);
    for (const Piece& piece : pieces(width())) {
        painter.setFont(
            theme::codeFont(12, piece.ink == Ink::Result ? QFont::Bold : QFont::Normal));
        painter.setPen(piece.ink == Ink::Source ? theme::ink : theme::accent);
        painter.drawText(piece.rect, Qt::AlignCenter | Qt::TextDontClip, piece.text);
    }
}

}  // namespace warplens
