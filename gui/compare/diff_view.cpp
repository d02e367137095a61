#include "gui/compare/diff_view.h"

#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QRegularExpression>
#include <algorithm>

namespace warplens {
namespace {

using Kind = DiffLine::Kind;

constexpr size_t mostLines = 24;
constexpr qsizetype longestLine = 300;

/// The line that takes the place of this one, or whose place it takes; null for none.
const DiffLine* twinOf(const std::vector<DiffLine>& lines, const DiffLine& line) {
    const auto isTwin = [&](const DiffLine& other) {
        return other.kind != Kind::Same && other.kind != line.kind && other.before == line.before;
    };
    const auto twin = std::ranges::find_if(lines, isTwin);
    return std::ranges::count(lines, line.before, &DiffLine::before) == 2 && twin != lines.end()
               ? &*twin
               : nullptr;
}

/// Escaped, and free to wrap after a bracket or a comma where it has no space for long.
QString breakable(QString text) {
    static const QRegularExpression mark(R"(([(\[,]|<<<|>>>))");
    static const QRegularExpression longWord(R"(\S{24})");
    return (text.contains(longWord) ? text.replace(mark, "\\1\u200b") : text).toHtmlEscaped();
}

/// With the whole words in which it differs from `twin` on a darker ground.
QString marked(const QString& text, const QString& twin, const QColor& ground) {
    qsizetype start = std::ranges::mismatch(text, twin).in1 - text.begin();
    qsizetype end = text.size();
    while (end > start && twin.size() - (text.size() - end) > start &&
           text[end - 1] == twin[twin.size() - (text.size() - end) - 1]) {
        --end;
    }
    while (start < end && start > 0 && text[start].isLetterOrNumber() &&
           text[start - 1].isLetterOrNumber()) {
        --start;
    }
    while (start < end && end < text.size() && text[end].isLetterOrNumber() &&
           text[end - 1].isLetterOrNumber()) {
        ++end;
    }
    return breakable(text.first(start)) + "<span style='background:" + ground.name() + "'>" +
           breakable(text.sliced(start, end - start)) + "</span>" + breakable(text.sliced(end));
}

}  // namespace

DiffView::DiffView() {
    withRole(this, "code");
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setMinimumWidth(40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QSizePolicy policy = sizePolicy();
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    theme::onChange(this, [this] { restyle(); });
}

void DiffView::showDiff(std::vector<DiffLine> lines) {
    shown.clear();
    leftOut = 0;
    for (size_t place = 0; place < lines.size(); ++place) {
        // A line that is only added is understood by the one above it.
        const bool isContext = place + 1 < lines.size() && lines[place + 1].kind == Kind::Added;
        if (lines[place].kind == Kind::Same && !isContext) {
            continue;
        }
        if (shown.size() == mostLines) {
            ++leftOut;
        } else {
            shown.push_back(std::move(lines[place]));
            shown.back().text = shown.back().text.trimmed().left(longestLine);
        }
    }
    setHidden(shown.empty());
    setAccessibleName(changes().join('\n'));
    restyle();
}

QStringList DiffView::changes() const {
    QStringList all;
    for (const DiffLine& line : shown) {
        if (line.kind != Kind::Same) {
            all << (line.kind == Kind::Added ? "+ " : "− ") + line.text;
        }
    }
    return all;
}

void DiffView::restyle() {
    QString rows;
    for (const DiffLine& line : shown) {
        const bool isAdded = line.kind == Kind::Added;
        const QColor change = isAdded ? theme::success : theme::error;
        const QColor colour = line.kind == Kind::Same ? theme::faint : change;
        const DiffLine* twin = line.kind == Kind::Same ? nullptr : twinOf(shown, line);
        const QString sign = isAdded ? "+" : "−";
        rows += QString("<tr bgcolor='%1'><td align=right style='color:%2'>%3</td>"
                        "<td style='color:%4'>%5</td><td width='100%'>%6</td></tr>")
                    .arg(theme::tint(colour, 0.1F).name(), theme::muted.name(),
                         isAdded ? QString() : QString::number(line.before), colour.name(),
                         line.kind == Kind::Same ? QString() : sign,
                         twin != nullptr ? marked(line.text, twin->text, theme::tint(colour, 0.3F))
                                         : breakable(line.text));
    }
    if (leftOut != 0) {
        rows += "<tr><td colspan=3>" +
                tr("and %1").arg(Words::counted(leftOut, tr("more line"), tr("more lines"))) +
                "</td></tr>";
    }
    setText(QString("<table width='100%' cellspacing=0 cellpadding=2 style='font-size:%1px'>")
                .arg(theme::px(11)) +
            rows + "</table>");
}

}  // namespace warplens
