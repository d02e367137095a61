// One view of a launch's Profile: a headline, and a picture below it.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace warplens {

class Workbench;

class ProfilePage : public QWidget {
    Q_OBJECT
public:
    /// Called again whenever the selection changes.
    virtual void present(const std::shared_ptr<const Profile>& profile) = 0;

protected:
    ProfilePage(Workbench& bench, const QString& name);

    /// With one decimal where it is not whole.
    static QString figure(double number);
    static double ratio(uint64_t part, uint64_t whole);

    Workbench& workbench;
    QLabel* headline;
    QVBoxLayout* column;
};

}  // namespace warplens
