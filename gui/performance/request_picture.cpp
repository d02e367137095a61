#include "gui/performance/request_picture.h"

#include "gui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <bit>
#include <cmath>
#include <map>

namespace warplens {
namespace {

/// "3", or "0–15" for lanes that share the bytes.
QString lanesText(uint32_t lanes) {
    const int first = std::countr_zero(lanes);
    const int last = std::bit_width(lanes) - 1;
    if (first == last) {
        return QString::number(first);
    }
    return std::popcount(lanes) == last - first + 1 ? QString("%1–%2").arg(first).arg(last)
                                                    : QString("%1+").arg(first);
}

}  // namespace

RequestPicture::RequestPicture() {
    setObjectName("request");
    setAccessibleName(tr("One request of a warp"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumHeight(60);
    theme::onChange(this, [this] { layOut(); });
}

void RequestPicture::setRequest(const AccessProfile& of, const WarpRequest& shown,
                                uint32_t litLanes) {
    access = of;
    request = shown;
    lit = litLanes;
    layOut();
}

void RequestPicture::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void RequestPicture::layOut() {
    frames.clear();
    used.clear();
    captions.clear();
    update();
    if (request.offsets.size() != lanesPerWarp || request.lanes == 0) {
        return;
    }
    const MemoryRequest asked{request.lanes, request.offsets, access.bytes,
                              access.kind == AccessKind::Read};
    access.space == Space::Shared ? layOutBanks(asked) : layOutSectors(asked);
}

void RequestPicture::layOutSectors(const MemoryRequest& asked) {
    const std::vector<uint32_t> sectors = piecesTouched(asked, sectorBytes);
    const size_t fitting = std::max(width() / theme::px(150), 2);
    const size_t columns = std::min(sectors.size(), fitting < 4 ? fitting : fitting / 4 * 4);
    const size_t rows = (sectors.size() + columns - 1) / columns;
    const QSizeF room(std::min<double>(width() / static_cast<double>(columns), theme::px(320)),
                      std::min<double>(height() / static_cast<double>(rows), theme::px(56)));
    const double above = room.height() >= theme::px(28) ? theme::px(14) : 0;
    for (size_t place = 0; place < sectors.size(); ++place) {
        const size_t row = place / columns;
        const QPointF corner(static_cast<double>(place % columns) * room.width(),
                             static_cast<double>(row) * room.height());
        const QRectF frame = QRectF(corner, room).adjusted(1, above + 1, -6, above > 0 ? -3 : -1);
        frames.push_back(frame);
        if (above > 0) {
            captions.push_back(
                {{corner, QSizeF(room.width(), above)},
                 QString("%1[%2]").arg(QString::fromStdString(access.name),
                                       QString::number(uint64_t{sectors[place]} * sectorBytes /
                                                       std::max(access.elementBytes, 1U))),
                 Qt::AlignLeft});
        }
        std::map<uint32_t, uint32_t> lanesByOffset;
        for (uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
            if ((asked.lanes >> lane & 1) != 0 &&
                asked.offsets[lane] / sectorBytes == sectors[place]) {
                lanesByOffset[asked.offsets[lane] % sectorBytes] |= 1U << lane;
            }
        }
        const double byte = frame.width() / sectorBytes;
        for (const auto [offset, lanes] : lanesByOffset) {
            used.push_back(
                {{frame.left() + offset * byte, frame.top(), asked.bytes * byte, frame.height()},
                 lanes});
        }
    }
}

void RequestPicture::layOutBanks(const MemoryRequest& asked) {
    const BankService service = serveFromBanks(asked);
    const double left = theme::px(52);
    const double top = theme::px(16);
    const QSizeF cell(std::min<double>((width() - left - 1) / bankCount, theme::px(40)),
                      std::min<double>((height() - top - 1) / service.passes, theme::px(28)));
    const auto every = [](double room, int needed) -> uint32_t {
        return std::bit_ceil(
            static_cast<uint32_t>(std::ceil(theme::px(needed) / std::max(room, 1.0))));
    };
    captions.push_back({{0, 0, left - 6, top}, tr("bank"), Qt::AlignRight});
    for (uint32_t bank = 0; bank < bankCount; ++bank) {
        const double x = left + bank * cell.width();
        frames.emplace_back(x, top, cell.width(), cell.height() * service.passes);
        if (bank % every(cell.width(), 15) == 0) {
            captions.push_back(
                {{x, 0, cell.width(), top}, QString::number(bank), Qt::AlignHCenter});
        }
    }
    for (uint32_t pass = 1; pass <= service.passes; ++pass) {
        if (pass == 1 || pass % std::max(every(cell.height(), 13), 1U) == 0) {
            captions.push_back({{0, top + (pass - 1) * cell.height(), left - 6, cell.height()},
                                tr("pass %1").arg(pass),
                                Qt::AlignRight});
        }
    }
    for (const BankVisit& visit : service.visits) {
        used.push_back({{QPointF(left + visit.word % bankCount * cell.width(),
                                 top + visit.pass * cell.height()),
                         cell},
                        visit.lanes,
                        visit.pass >= service.leastPasses});
    }
}

void RequestPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::rule);
    painter.setBrush(access.space == Space::Shared ? theme::desk
                                                   : theme::tint(theme::warning, 0.22F));
    for (const QRectF& frame : frames) {
        painter.drawRect(frame);
    }
    for (const Piece& piece : used) {
        const bool isLit = (piece.lanes & lit) != 0;
        const QColor colour = piece.isLate ? theme::warning : theme::accent;
        painter.setPen(QPen(theme::paper, piece.place.height() > 8 ? 1 : 0.3));
        painter.setBrush(isLit ? theme::ink : colour);
        painter.drawRect(piece.place);
        const QString text = lanesText(piece.lanes);
        const double size =
            std::min({static_cast<double>(theme::px(12)), piece.place.height() - 1,
                      1.5 * piece.place.width() / static_cast<double>(text.size())});
        if (size >= 6) {
            painter.setFont(theme::fittedFont(static_cast<int>(size)));
            painter.drawText(piece.place, Qt::AlignCenter | Qt::TextDontClip, text);
        }
    }
    painter.setPen(theme::muted);
    painter.setFont(theme::codeFont(10));
    for (const Caption& caption : captions) {
        painter.drawText(caption.place,
                         static_cast<int>(caption.alignment | Qt::AlignVCenter) | Qt::TextDontClip,
                         caption.text);
    }
}

void RequestPicture::mousePressEvent(QMouseEvent* event) {
    const auto hit = std::ranges::find_if(
        used, [&](const Piece& piece) { return piece.place.contains(event->position()); });
    if (hit != used.end()) {
        emit lanesPicked(hit->lanes);
    }
}

}  // namespace warplens
