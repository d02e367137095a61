#include "gui/lessons/course.h"

#include "gui/lessons/lesson_format.h"
#include "gui/state/recording.h"

#include <QCollator>
#include <QDir>
#include <algorithm>

// A static library's resources are linked only when named, and Qt wants that outside namespaces.
static void linkResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(lessons);
}

namespace warplens {
namespace {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(Course)
};

void loadRecording(Lesson& lesson, size_t place) {
    LessonVersion& version = lesson.versions[place];
    Recording recording;
    if (const auto failure =
            recording.load(QFileInfo(lesson.path).dir().filePath(version.recordingFile))) {
        throw LessonError(version.recordingFile + ": " + *failure);
    }
    version.source = recording.result.source;
    version.settings = settingsOf(recording.request);
    version.recording = share(recording);
    for (LessonStep& step : lesson.steps) {
        if (step.version == place) {
            step.settings = version.settings;
        }
    }
}

std::shared_ptr<const Lesson> loadLesson(const QString& path) {
    Lesson lesson = parseLesson(readLessonFile(path));
    lesson.path = QFileInfo(path).absoluteFilePath();
    for (size_t place = 0; place < lesson.versions.size(); ++place) {
        if (!lesson.versions[place].recordingFile.isEmpty()) {
            loadRecording(lesson, place);
        }
    }
    return share(lesson);
}

}  // namespace

bool namesLessons(const QString& path) {
    return path.endsWith(".toml", Qt::CaseInsensitive) || QFileInfo(path).isDir();
}

std::string readLessonFile(const QString& path) {
    constexpr qint64 largest = qint64{16} << 20;
    QFile input(path);
    if (!input.open(QIODevice::ReadOnly)) {
        throw LessonError(input.errorString());
    }
    const QByteArray bytes = input.read(largest + 1);
    if (bytes.size() > largest) {
        throw LessonError(Wording::tr("It is larger than 16 MB."));
    }
    return bytes.toStdString();
}

Course loadCourse(const QString& path) {
    if (!QFileInfo(path).isDir()) {
        return {loadLesson(path)};
    }
    const QDir folder(path);
    QStringList names = folder.entryList({"*.toml"}, QDir::Files);
    if (names.isEmpty()) {
        throw LessonError(
            Wording::tr("This folder holds no lesson. A lesson's name ends in .toml."));
    }
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::sort(names, collator);
    Course course;
    for (const QString& name : names) {
        try {
            course.push_back(loadLesson(folder.filePath(name)));
        } catch (const LessonError& error) {
            throw LessonError(name + ": " + error.what());
        }
    }
    return course;
}

Course builtInCourse() {
    linkResources();
    return loadCourse(":/lessons");
}

}  // namespace warplens
