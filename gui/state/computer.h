// Where the engine runs: here, or on a computer that the user's own ssh reaches.
#pragma once

#include <QString>

namespace warplens {

struct Computer {
    /// As ssh takes it: "me@lab", or an alias. Empty for this computer.
    QString host;
    /// The path of warplens-check there.
    QString checker;
    /// Programs run in the sandbox there.
    bool isConfining = true;

    [[nodiscard]] bool isRemote() const { return !host.isEmpty(); }
};

}  // namespace warplens
