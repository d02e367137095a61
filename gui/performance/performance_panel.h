// What the selected launch would cost a GPU. It asks for the Profile only while it is on show.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

class QBoxLayout;
class QButtonGroup;
class QLabel;
class QStackedWidget;

namespace warplens {

class Workbench;

class PerformancePanel : public QWidget {
    Q_OBJECT
public:
    explicit PerformancePanel(Workbench& bench);

    static bool isOffered(const Workbench& workbench);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void fetch();
    void showPage(const QString& name);
    [[nodiscard]] QString coverage() const;

    Workbench& workbench;
    QButtonGroup* buttons;
    QStackedWidget* pages;
    QLabel* notice;
    QBoxLayout* heading;
    std::shared_ptr<const Report> askedRun;
    uint32_t askedLaunch = 0;
    bool hasFailed = false;
    std::shared_ptr<const Profile> profile;
};

}  // namespace warplens
