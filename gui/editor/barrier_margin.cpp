#include "gui/editor/barrier_margin.h"

#include "gui/editor/code_view.h"
#include "gui/state/workbench.h"
#include "gui/sync/barrier_menu.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

namespace warplens {

BarrierMargin::BarrierMargin(Workbench& bench, CodeView& code)
    : QWidget(code.viewport()), workbench(bench), editor(code),
      guide(withRole(new QWidget(code.viewport()), "guide")), hint(makeLabel({}, "guide")) {
    setMouseTracking(true);
    hint->setParent(code.viewport());
    for (QWidget* part : std::initializer_list<QWidget*>{guide, hint}) {
        part->setAttribute(Qt::WA_TransparentForMouseEvents);
        part->hide();
    }
    code.viewport()->installEventFilter(this);
    connect(&workbench, &Workbench::changed, this, [this] {
        setGeometry(editor.spareMargin());
        update();
    });
}

void BarrierMargin::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const size_t slot : openSlots()) {
        const int y = heightOf(slot);
        const QPointF centre(width() / 2.0, y + 0.5);
        if (y == previewed) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme::accent);
            painter.drawEllipse(centre, 6.5, 6.5);
        }
        painter.setPen(QPen(y == previewed ? theme::paper : theme::tint(theme::accent, 0.45F), 1,
                            Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0));
        painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 3.5));
    }
}

void BarrierMargin::mouseMoveEvent(QMouseEvent* event) {
    preview(slotsNear(event->pos().y()));
}

void BarrierMargin::mousePressEvent(QMouseEvent* event) {
    const std::vector<size_t> near = slotsNear(event->pos().y());
    if (event->button() != Qt::LeftButton || near.empty()) {
        return;
    }
    preview({});
    if (near.size() == 1) {
        workbench.addBarrier(near.front());
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillBarrierMenu(*menu, workbench, near);
    menu->popup(event->globalPosition().toPoint());
}

void BarrierMargin::leaveEvent(QEvent* /*event*/) {
    preview({});
}

bool BarrierMargin::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Wheel) {
        setGeometry(editor.spareMargin());
        preview({});
    }
    return false;
}

std::vector<size_t> BarrierMargin::openSlots() const {
    return workbench.syncEdits().openSlots(workbench.document().text);
}

std::vector<size_t> BarrierMargin::slotsNear(int y) const {
    const int reach = editor.textHeight(0) / 2;
    std::vector<size_t> near = openSlots();
    std::erase_if(near, [&](size_t slot) {
        return y <= heightOf(slot) - reach || y > heightOf(slot) + reach;
    });
    return near;
}

int BarrierMargin::heightOf(size_t slot) const {
    return editor.lineRect(workbench.syncEdits().lineAbove(slot)).bottom();
}

void BarrierMargin::preview(const std::vector<size_t>& near) {
    previewed = near.empty() ? std::nullopt : std::optional(heightOf(near.front()));
    setCursor(previewed ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (previewed) {
        const std::string& place =
            workbench.syncEdits().outline()->barrierSlots[near.front()].place;
        hint->setText(tr("Add __syncthreads() %1")
                          .arg(near.size() > 1 ? "…" : QString::fromStdString(place))
                          .trimmed());
        hint->adjustSize();
        const int right = editor.viewport()->width() - 6;
        hint->move(right - hint->width(), *previewed - hint->height() / 2);
        guide->setGeometry(geometry().right(), *previewed, right - geometry().right(), 2);
    }
    guide->setVisible(previewed.has_value());
    hint->setVisible(previewed.has_value());
    update();
}

}  // namespace warplens
