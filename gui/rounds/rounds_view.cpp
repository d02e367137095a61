#include "gui/rounds/rounds_view.h"

#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

namespace warplens {
namespace {

constexpr double topMargin = 16;
constexpr double pitchForValues = 27;
constexpr size_t plainArrowsToCell = 4;
constexpr size_t plainArrowsToRow = 128;

size_t widestRow(const Rounds& rounds) {
    size_t most = 1;
    for (const RoundRow& row : rounds.rows) {
        most = std::max(most, row.cells.size());
    }
    return most;
}

bool arrowsAreSound(const Rounds& rounds) {
    return std::ranges::all_of(rounds.rows, [&](const RoundRow& row) {
        return std::ranges::all_of(row.cells, [&](const RoundCell& cell) {
            return std::ranges::all_of(cell.arrows, [&](const Arrow& arrow) {
                return arrow.row() < rounds.rows.size() &&
                       arrow.cell() < rounds.rows[arrow.row()].cells.size();
            });
        });
    });
}

}  // namespace

RoundsView::RoundsView(Workbench& bench) : workbench(bench) {
    setObjectName("roundsView");
    setAccessibleName(tr("The arrays, round by round"));
    setFrameShape(QFrame::NoFrame);
    horizontalScrollBar()->setSingleStep(24);
    verticalScrollBar()->setSingleStep(24);
    connect(&workbench, &Workbench::stepped, viewport(), qOverload<>(&QWidget::update));
    theme::onChange(this, [this] { arrange(); });
}

void RoundsView::setRounds(std::shared_ptr<const Rounds> given) {
    if (given != shown) {
        shown = given && arrowsAreSound(*given) ? std::move(given) : nullptr;
        const auto& scene = workbench.result().scene;
        troubled = shown && scene ? troublesOf(*shown, *scene) : decltype(troubled)();
        lit.clear();
        if (isTangled()) {
            lightLastCell();
        }
        arrange();
    }
}

bool RoundsView::isTangled() const {
    return shown && std::ranges::any_of(shown->rows, [](const RoundRow& row) {
               size_t arrows = 0;
               size_t cells = 0;
               for (const RoundCell& cell : row.cells) {
                   arrows += cell.arrows.size();
                   cells += cell.written ? 1 : 0;
               }
               return arrows > std::max(cells * plainArrowsToCell, plainArrowsToRow);
           });
}

void RoundsView::lightLastCell() {
    const std::vector<ThreadRef>& threads = workbench.focus().threads;
    std::pair<bool, Cell> best;
    for (uint32_t row = 0; row < shown->rows.size(); ++row) {
        for (uint32_t column = 0; column < shown->rows[row].cells.size(); ++column) {
            if (const RoundCell& cell = at({row, column}); cell.written) {
                const bool isOwn =
                    !threads.empty() && threads.front() == ThreadRef{shown->block, cell.thread};
                best = std::max(best, {isOwn, {row, column}});
            }
        }
    }
    light(best.second);
}

void RoundsView::setWide(bool wanted) {
    isWide = wanted;
    arrange();
}

qreal RoundsView::fittingPitch() const {
    return (maximumViewportSize().width() - gutter - rightMargin) /
           static_cast<qreal>(widestRow(*shown));
}

bool RoundsView::fitsValues() const {
    return !shown || fittingPitch() >= theme::px(pitchForValues);
}

void RoundsView::arrange() {
    QSizeF whole;
    if (shown && !shown->rows.empty()) {
        const QFontMetrics names(theme::codeFont(12, QFont::Bold));
        const QFontMetrics counters(theme::codeFont(10));
        int widest = 0;
        for (const RoundRow& row : shown->rows) {
            widest = std::max({widest, names.horizontalAdvance(QString::fromStdString(row.name)),
                               counters.horizontalAdvance(noteOf(row))});
        }
        gutter = std::min(widest, theme::px(130)) + theme::px(22);
        const bool hasWords = std::ranges::any_of(shown->rows, [](const RoundRow& row) {
            return row.barrierLine != 0 || isUnordered(row);
        });
        rightMargin = theme::px(hasWords ? 88 : 16);
        pitch = std::clamp<qreal>(fittingPitch(), isWide && !fitsValues() ? theme::px(38) : 0.25,
                                  theme::px(52));
        const auto rows = static_cast<qreal>(shown->rows.size());
        const qreal room = maximumViewportSize().height() - theme::px(topMargin + 6);
        cellHeight = theme::px(pitch >= theme::px(pitchForValues) ? 19 : 12);
        rowPitch = std::clamp<qreal>((room - cellHeight) / std::max(rows - 1, 1.0),
                                     cellHeight + theme::px(18), cellHeight + theme::px(110));
        whole = {gutter + pitch * static_cast<qreal>(widestRow(*shown)) + rightMargin - 1,
                 theme::px(topMargin + 5) + rowPitch * (rows - 1) + cellHeight};
    }
    const auto span = [](QScrollBar* bar, qreal length, int available, int seen) {
        bar->setPageStep(seen);
        bar->setRange(0, length > available ? qRound(length) - seen : 0);
    };
    span(horizontalScrollBar(), whole.width(), maximumViewportSize().width(), viewport()->width());
    span(verticalScrollBar(), whole.height(), maximumViewportSize().height(), viewport()->height());
    weighArrows();
    viewport()->update();
    emit arranged();
}

QRectF RoundsView::rectOf(Cell cell) const {
    return {gutter + pitch * cell.second - horizontalScrollBar()->value(),
            theme::px(topMargin) + rowPitch * cell.first - verticalScrollBar()->value(),
            pitch - (pitch >= 5 ? std::min(pitch / 6, 3.0) : 0), cellHeight};
}

std::optional<RoundsView::Cell> RoundsView::cellAt(QPointF point) const {
    if (!shown || shown->rows.empty() || point.x() < gutter) {
        return std::nullopt;
    }
    const QPointF from = point - rectOf({0, 0}).topLeft();
    const Cell cell{static_cast<uint32_t>(std::max(from.y(), 0.0) / rowPitch),
                    static_cast<uint32_t>(from.x() / pitch)};
    const bool exists =
        cell.first < shown->rows.size() && cell.second < shown->rows[cell.first].cells.size();
    return exists && point.y() <= rectOf(cell).bottom() ? std::optional(cell) : std::nullopt;
}

bool RoundsView::isFuture(const RoundCell& cell) const {
    const std::optional<uint64_t> step = workbench.stepper().position();
    return step && cell.step > *step;
}

CellTrouble RoundsView::troubleOf(Cell cell) const {
    const auto found = troubled.find(cell);
    return found != troubled.end() ? found->second : CellTrouble::None;
}

QString RoundsView::describe(Cell cell) const {
    const Scene* scene = workbench.result().scene.get();
    const auto nameOf = [&](Cell which) {
        const auto place = scene->placeOf(elementOf(*shown, which));
        const QString name =
            place ? Words::element(scene->array(*place), at(which).index) : QString();
        if (troubleOf(which) == CellTrouble::Outside) {
            return tr("%1 is outside the array").arg(name);
        }
        return at(which).value.empty() ? tr("%1 holds no value").arg(name)
                                       : name + " = " + QString::fromStdString(at(which).value);
    };
    QStringList lines{nameOf(cell)};
    if (const RoundCell& own = at(cell); own.written) {
        lines << tr("Written by %1 on line %2")
                     .arg(Words::thread(scene->shape(), {shown->block, own.thread}),
                          QString::number(own.line));
        for (const Arrow& arrow : own.arrows) {
            QString line = tr("from %1").arg(nameOf({arrow.row(), arrow.cell()}));
            if (arrow.unordered()) {
                line += arrow.early()
                            ? tr(", read before its new value had come")
                            : tr(", which another thread writes with no barrier in between");
            }
            lines << line;
        }
    }
    return lines.join('\n');
}

QString RoundsView::noteOf(const RoundRow& row) {
    return row.round == 0 && row.isShared ? tr("not set") : QString::fromStdString(row.counters);
}

void RoundsView::light(Cell cell) {
    for (std::vector<Cell> open{cell}; !open.empty();) {
        const Cell next = open.back();
        open.pop_back();
        if (!lit.insert(next).second) {
            continue;
        }
        for (const Arrow& arrow : at(next).arrows) {
            open.emplace_back(arrow.row(), arrow.cell());
        }
        // A cell that is not written holds what the same array's row above holds.
        for (uint32_t row = next.first; !at(next).written && row-- > 0;) {
            if (shown->rows[row].array == shown->rows[next.first].array &&
                next.second < shown->rows[row].cells.size()) {
                open.emplace_back(row, next.second);
                break;
            }
        }
    }
}

void RoundsView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void RoundsView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    lit.clear();
    viewport()->update();
    if (const std::optional<Cell> cell = cellAt(event->position())) {
        light(*cell);
        if (const RoundCell& own = at(*cell); own.written) {
            workbench.selection().selectAccess({shown->block, own.thread}, elementOf(*shown, *cell),
                                               own.line, own.step);
        } else {
            workbench.selection().select({}, {elementOf(*shown, *cell)});
        }
    }
}

void RoundsView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<Cell> cell = cellAt(event->position()); cell && at(*cell).written) {
        workbench.stepper().goTo(at(*cell).step);
    }
}

bool RoundsView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<Cell> cell = workbench.result().scene ? cellAt(help->pos()) : std::nullopt;
    QToolTip::showText(help->globalPos(), cell ? plainToolTip(describe(*cell)) : QString(), this);
    return true;
}

}  // namespace warplens
