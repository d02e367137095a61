// One request of one warp: the sectors that it moves with the bytes that it uses, or its lanes in
// the banks that serve them, pass by pass.
#pragma once

#include "engine/model/model.h"
#include "engine/model/request_cost.h"

#include <QWidget>

namespace warplens {

class RequestPicture : public QWidget {
    Q_OBJECT
public:
    /// Bytes that these lanes use.
    struct Piece {
        QRectF place;
        uint32_t lanes = 0;
        /// It would not be there, or not so late, in a request that cost the least.
        bool isLate = false;
    };

    RequestPicture();

    void setRequest(const AccessProfile& of, const WarpRequest& shown, uint32_t litLanes);
    [[nodiscard]] const std::vector<Piece>& pieces() const { return used; }

signals:
    void lanesPicked(uint32_t lanes);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Caption {
        QRectF place;
        QString text;
        Qt::Alignment alignment;
    };

    void layOut();
    void layOutSectors(const MemoryRequest& asked);
    void layOutBanks(const MemoryRequest& asked);

    AccessProfile access;
    WarpRequest request;
    uint32_t lit = 0;
    std::vector<QRectF> frames;
    std::vector<Piece> used;
    std::vector<Caption> captions;
};

}  // namespace warplens
