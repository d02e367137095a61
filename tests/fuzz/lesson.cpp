#include "gui/lessons/lesson_format.h"
#include "tests/fuzz/fuzzer.h"

void warplens::fuzz(std::string_view input) {
    try {
        const Lesson lesson = parseLesson(input);
        require(!lesson.versions.empty() && !lesson.steps.empty(), "it has a version and a step");
        for (const LessonStep& step : lesson.steps) {
            require(std::max(step.version, step.solution) < lesson.versions.size(),
                    "a step's versions are there");
        }
    } catch (const LessonError& error) {
        require(*error.what() != '\0', "a refusal says why");
    }
}
