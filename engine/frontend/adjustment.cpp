#include "engine/frontend/adjustment.h"

#include <algorithm>
#include <filesystem>
#include <set>

namespace warplens {

namespace {

struct Group {
    const Adjustment* first;
    std::set<uint32_t> lines;
};

/// "line 3", "lines 3, 5 and 8", "line 3 and 12 more".
std::string describeLines(const std::set<uint32_t>& lines) {
    const std::string first = std::to_string(*lines.begin());
    if (lines.size() == 1) {
        return "line " + first;
    }
    if (lines.size() > 4) {
        return "line " + first + " and " + std::to_string(lines.size() - 1) + " more";
    }
    std::string text = "lines " + first;
    for (auto line = std::next(lines.begin()); line != lines.end(); ++line) {
        text += (std::next(line) == lines.end() ? " and " : ", ") + std::to_string(*line);
    }
    return text;
}

}  // namespace

Finding adjustmentNote(std::vector<Adjustment> adjustments) {
    Finding note;
    note.kind = "adjusted-source";
    note.severity = Severity::Note;
    note.file = adjustments.front().file;
    std::ranges::sort(adjustments, {}, [&](const Adjustment& adjustment) {
        return std::tuple(adjustment.file != note.file, adjustment.line, adjustment.description);
    });
    note.line = adjustments.front().line;
    note.column = 1;

    std::vector<Group> groups;
    for (const Adjustment& adjustment : adjustments) {
        auto group = std::ranges::find_if(groups, [&](const Group& known) {
            return known.first->description == adjustment.description &&
                   known.first->file == adjustment.file;
        });
        if (group == groups.end()) {
            group = groups.insert(group, {&adjustment, {}});
        }
        group->lines.insert(adjustment.line);
    }

    note.message = groups.size() == 1 ? groups.front().first->description
                                      : "The source needed " + std::to_string(groups.size()) +
                                            " small adjustments to compile";
    note.explanation = "Your file is unchanged. Another compiler may ask you to make these "
                       "adjustments yourself.\n";
    for (const Group& group : groups) {
        note.explanation += "\n" + group.first->description + " (" + describeLines(group.lines);
        if (group.first->file != note.file) {
            note.explanation +=
                " of " + std::filesystem::path(group.first->file).filename().string();
        }
        note.explanation += ").";
    }
    return note;
}

}  // namespace warplens
