// Lessons on disk. A course is a folder of lesson files, in the order of their names.
#pragma once

#include "gui/lessons/lesson.h"

namespace warplens {

/// Goes by the name: a folder, or a file that ends in .toml.
bool namesLessons(const QString& path);

// These throw LessonError.
std::string readLessonFile(const QString& path);
/// Of a folder, or of one file alone. It is never empty.
Course loadCourse(const QString& path);

Course builtInCourse();

}  // namespace warplens
