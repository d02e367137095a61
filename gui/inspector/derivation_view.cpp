#include "gui/inspector/derivation_view.h"

#include "gui/theme/theme.h"

#include <QPainter>

namespace warplens {
namespace {

constexpr int padding = 8;
constexpr int lineHeight = 17;

/// A piece of source over what it stands for. Either may be empty.
struct Column {
    QString over;
    QString under;
};

/// The last column is the result. One term alone, or literals, need no second line for numbers.
std::vector<Column> columnsOf(const Derivation& derivation) {
    const QString result = "= " + QString::fromStdString(derivation.result);
    std::vector<Column> columns{{QString::fromStdString(derivation.name)}};
    const auto isLiteral = [](const Term& term) {
        return term.value.empty() || term.value == term.text;
    };
    if (derivation.terms.size() <= 1 || std::ranges::all_of(derivation.terms, isLiteral)) {
        QStringList written;
        for (const Term& term : derivation.terms) {
            written << QString::fromStdString(term.text);
        }
        if (!written.isEmpty() && written.join("").toStdString() != derivation.result) {
            columns.push_back({"= " + written.join(' ')});
        }
        columns.push_back({result});
        return columns;
    }
    columns.push_back({"=", "="});
    for (const Term& term : derivation.terms) {
        columns.push_back({QString::fromStdString(term.text),
                           QString::fromStdString(term.value.empty() ? term.text : term.value)});
    }
    columns.push_back({{}, result});
    return columns;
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
    claimHeight();
    updateGeometry();
    update();
}

std::vector<DerivationView::Piece> DerivationView::pieces(int room) const {
    const QFontMetrics font(theme::codeFont());
    const int space = font.horizontalAdvance(' ');
    std::vector<Piece> all;
    int top = padding;
    for (const Derivation& derivation : derivations) {
        std::vector<Column> columns = columnsOf(derivation);
        const bool hasResult = !derivation.result.empty();
        if (!hasResult) {
            columns.pop_back();
        }
        const int rowHeight = columns.back().under.isEmpty() ? lineHeight : 2 * lineHeight;
        const int indent = padding + font.horizontalAdvance(columns.front().over) + space;
        int left = padding;
        for (const Column& column : columns) {
            const int width =
                std::max(font.horizontalAdvance(column.over), font.horizontalAdvance(column.under));
            if (left > indent && left + width > room - padding) {
                left = indent;
                top += column.over.isEmpty() ? lineHeight : rowHeight;
            }
            if (!column.over.isEmpty()) {
                all.push_back({column.over, {left, top, width, lineHeight}, Ink::Source});
            }
            if (!column.under.isEmpty()) {
                all.push_back(
                    {column.under, {left, top + lineHeight, width, lineHeight}, Ink::Number});
            }
            left += width + space;
        }
        if (hasResult) {
            all.back().ink = Ink::Result;
        }
        top += rowHeight + 4;
    }
    return all;
}

int DerivationView::heightForWidth(int room) const {
    const std::vector<Piece> all = pieces(room);
    return all.empty() ? 0 : all.back().rect.bottom() + padding;
}

void DerivationView::resizeEvent(QResizeEvent* /*event*/) {
    claimHeight();
}

void DerivationView::claimHeight() {
    // A crowded layout takes a height for a width as a wish only, and would cut the last lines off.
    setMinimumHeight(heightForWidth(width()));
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
