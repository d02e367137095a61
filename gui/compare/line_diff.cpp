#include "gui/compare/line_diff.h"

#include <QRegularExpression>
#include <QStringList>
#include <algorithm>
#include <span>

namespace warplens {
namespace {

using Kind = DiffLine::Kind;

std::vector<QString> linesOf(const std::string& text) {
    static const QRegularExpression lineBreak("\r\n|\r|\n");
    const QStringList lines = QString::fromStdString(text).split(lineBreak);
    return {lines.begin(), lines.end() - (lines.last().isEmpty() ? 1 : 0)};
}

/// The shortest way from one list to the other, by the table of their longest common subsequences.
std::vector<Kind> changesBetween(std::span<const QString> old, std::span<const QString> fresh) {
    constexpr size_t largestTable = 4'000'000;
    const size_t width = fresh.size() + 1;
    const bool fits = (old.size() + 1) * width <= largestTable;
    std::vector<uint16_t> common(fits ? (old.size() + 1) * width : 0);
    for (size_t row = fits ? old.size() : 0; row-- > 0;) {
        for (size_t column = fresh.size(); column-- > 0;) {
            const size_t at = row * width + column;
            common[at] = old[row] == fresh[column] ? common[at + width + 1] + 1
                                                   : std::max(common[at + width], common[at + 1]);
        }
    }
    std::vector<Kind> changes;
    for (size_t row = 0, column = 0; row < old.size() || column < fresh.size();) {
        const size_t at = row * width + column;
        Kind kind = row < old.size() ? Kind::Removed : Kind::Added;
        if (row < old.size() && column < fresh.size() && old[row] == fresh[column]) {
            kind = Kind::Same;
        } else if (row < old.size() && column < fresh.size() && fits &&
                   common[at + 1] > common[at + width]) {
            kind = Kind::Added;
        }
        row += kind == Kind::Added ? 0 : 1;
        column += kind == Kind::Removed ? 0 : 1;
        changes.push_back(kind);
    }
    return changes;
}

}  // namespace

std::vector<DiffLine> diffLines(const std::string& before, const std::string& after) {
    const std::vector<QString> first = linesOf(before);
    const std::vector<QString> second = linesOf(after);
    const auto [from, to] = std::ranges::mismatch(first, second);
    const auto [fromEnd, toEnd] = std::mismatch(first.rbegin(), std::reverse_iterator(from),
                                                second.rbegin(), std::reverse_iterator(to));
    std::vector<Kind> changes = changesBetween({from, fromEnd.base()}, {to, toEnd.base()});
    changes.insert(changes.begin(), from - first.begin(), Kind::Same);
    changes.insert(changes.end(), fromEnd - first.rbegin(), Kind::Same);

    std::vector<DiffLine> lines;
    uint32_t old = 0;
    uint32_t fresh = 0;
    uint32_t replaced = 0;
    for (const Kind kind : changes) {
        if (kind == Kind::Added) {
            replaced = std::min(replaced + 1, old);
            lines.push_back({kind, replaced, fresh + 1, second[fresh]});
        } else {
            replaced = kind == Kind::Same ? old + 1 : replaced;
            lines.push_back({kind, old + 1, kind == Kind::Same ? fresh + 1 : fresh, first[old]});
        }
        old += kind == Kind::Added ? 0 : 1;
        fresh += kind == Kind::Removed ? 0 : 1;
    }
    return lines;
}

uint32_t lineBefore(const std::vector<DiffLine>& diff, uint32_t line) {
    const auto found = std::ranges::find(diff, line, &DiffLine::after);
    return found == diff.end() || line == 0 ? 0 : found->before;
}

}  // namespace warplens
