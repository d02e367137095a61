// What each access to global or to shared memory costs a warp, and one of its requests in full.
#pragma once

#include "gui/performance/profile_page.h"

class QSpinBox;

namespace warplens {

class BarChart;
class RequestPicture;

class RequestPage : public ProfilePage {
    Q_OBJECT
public:
    RequestPage(Workbench& bench, const QString& name, Space shownSpace);

    void present(const std::shared_ptr<const Profile>& shown) override;

private:
    void followLine();
    void showRequest();
    void select(uint32_t lanes);
    [[nodiscard]] QString costs(double amount) const;
    [[nodiscard]] QString labelOf(const AccessProfile& access) const;
    [[nodiscard]] const WarpRequest& request() const;

    Space space;
    BarChart* chart;
    QWidget* chooser;
    QSpinBox* sample;
    QLabel* caption;
    RequestPicture* picture;
    std::shared_ptr<const Profile> profile;
    std::vector<const AccessProfile*> accesses;
    size_t chosen = 0;
    uint64_t followedClick = 0;
};

}  // namespace warplens
