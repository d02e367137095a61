#include "engine/runtime/progress_line.h"

#include "engine/sandbox/child.h"

#include <fmt/format.h>
#include <unistd.h>

namespace warplens {
namespace {

std::string durationText(double seconds) {
    if (seconds >= 2 * 3600) {
        return fmt::format("{:.0f} hours", seconds / 3600);
    }
    return seconds >= 120 ? fmt::format("{:.0f} minutes", seconds / 60)
                          : fmt::format("{:.0f} s", std::max(seconds, 1.0));
}

}  // namespace

void ProgressLine::show(const Report& report) {
    const bool isWanted = !report.runningKernel.empty() && isatty(STDERR_FILENO) != 0;
    if (!std::exchange(isShown, isWanted) && !isWanted) {
        return;
    }
    std::string text;
    if (isWanted) {
        text = fmt::format("{}: {} of {} blocks", report.runningKernel, report.blocksDone,
                           report.blockCount);
    }
    if (isWanted && report.estimatedSeconds > 0) {
        text += fmt::format(", about {} in all", durationText(report.estimatedSeconds));
    }
    // Saves the cursor and erases to the right; nothing wraps in between.
    writeAll(STDERR_FILENO, "\0337\033[?7l\033[K" + text + "\033[?7h\0338");
}

}  // namespace warplens
