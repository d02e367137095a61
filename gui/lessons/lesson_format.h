// A lesson as TOML text. Nothing here touches a file or a widget.
#pragma once

#include "gui/lessons/lesson.h"

#include <array>
#include <stdexcept>
#include <string_view>

namespace warplens {

inline constexpr int lessonFormat = 1;

/// The views that a step can name. The last few are tabs beside the findings.
inline constexpr std::array<std::string_view, 18> viewWords{
    "map",       "arrays",      "rounds",  "orders", "origins", "host",
    "compare",   "performance", "sectors", "banks",  "lanes",   "traffic",
    "occupancy", "selection",   "index",   "values", "output",  "hardware"};
inline constexpr size_t detailViewCount = 5;

/// Its message is a sentence for the lesson's author.
class LessonError : public std::runtime_error {
public:
    explicit LessonError(const QString& message) : std::runtime_error(message.toStdString()) {}
};

/// Takes any bytes, and throws LessonError where they are no lesson.
Lesson parseLesson(std::string_view text);

// A file is a head followed by versions and steps in any order, so it grows by appending.
std::string headText(const Lesson& lesson);
/// `base` is the lesson's own settings.
std::string versionText(const LessonVersion& version, const RunSettings& base);
/// Leaves out hints, an explanation and trials, which authors write by hand.
std::string stepText(const LessonStep& step, const Lesson& lesson);

/// Compares what a lesson file holds of them.
bool areSame(const RunSettings& one, const RunSettings& other);

}  // namespace warplens
