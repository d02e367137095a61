// Brings back the text that an earlier window left unsaved, and says so.
#pragma once

#include "gui/window/notice_strip.h"

namespace warplens {

class Workbench;

class RecoveryStrip : public NoticeStrip {
    Q_OBJECT
public:
    explicit RecoveryStrip(Workbench& bench) : NoticeStrip("recoveryNotice"), workbench(bench) {}

    /// Until then nothing is read or kept, as suits a window that only exports.
    void start(const QString& folder);

private:
    Workbench& workbench;
};

}  // namespace warplens
