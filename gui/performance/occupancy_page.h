// How full a multiprocessor is with this kernel's blocks, against their size.
#pragma once

#include "engine/model/occupancy.h"
#include "gui/performance/profile_page.h"

class QCustomPlot;
class QSpinBox;

namespace warplens {

class OccupancyPage : public ProfilePage {
    Q_OBJECT
public:
    explicit OccupancyPage(Workbench& bench);

    void present(const std::shared_ptr<const Profile>& shown) override;

private:
    void redraw();
    [[nodiscard]] Occupancy at(uint64_t threads) const;
    static QString limitOf(const Occupancy& occupancy);

    QSpinBox* registers;
    QCustomPlot* plot;
    std::shared_ptr<const Profile> profile;
};

}  // namespace warplens
