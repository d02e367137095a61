// The bytes that a launch moves to and from each array, and the arithmetic that it does for them.
#pragma once

#include "gui/performance/profile_page.h"

namespace warplens {

class BarChart;

class TrafficPage : public ProfilePage {
    Q_OBJECT
public:
    explicit TrafficPage(Workbench& bench);

    void present(const std::shared_ptr<const Profile>& profile) override;

private:
    BarChart* chart;
    QLabel* intensity;
    /// Of each row's first access.
    std::vector<uint32_t> lines;
};

}  // namespace warplens
