// What stands between a program and this computer: a missing sandbox or toolkit, a file that it
// was refused, or the files that it wrote.
#pragma once

#include "engine/model/model.h"
#include "gui/window/notice_strip.h"

#include <QProcess>

namespace warplens {

class Workbench;

class SandboxStrip : public NoticeStrip {
    Q_OBJECT
public:
    SandboxStrip(Workbench& bench, const QString& enginePath);
    ~SandboxStrip() override;

private:
    void refresh();
    void setConfining(bool wanted);
    void offerHeaders();
    void offerReading(const std::string& path);
    void offerKeeping(const Report& report);
    void keep(const QString& scratch, const QStringList& files);

    Workbench& workbench;
    QProcess fetching;
    QString fetchFailure;
};

}  // namespace warplens
