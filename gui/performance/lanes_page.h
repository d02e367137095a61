// How many of a warp's lanes work, on average, when it runs each line.
#pragma once

#include "gui/performance/profile_page.h"

namespace warplens {

class BarChart;

class LanesPage : public ProfilePage {
    Q_OBJECT
public:
    explicit LanesPage(Workbench& bench);

    void present(const std::shared_ptr<const Profile>& shown) override;

private:
    BarChart* chart;
    std::shared_ptr<const Profile> profile;
};

}  // namespace warplens
