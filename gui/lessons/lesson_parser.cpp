#include "gui/lessons/lesson_format.h"
#include "gui/lessons/settings_format.h"

#include <QThread>
#include <algorithm>
#include <limits>

namespace warplens {
namespace {

constexpr int64_t largestInt = std::numeric_limits<int32_t>::max();
constexpr size_t mostVersions = 8;
constexpr size_t mostSteps = 200;
constexpr size_t mostTrials = 16;

class LessonParser {
    Q_DECLARE_TR_FUNCTIONS(LessonParser)
public:
    static Lesson parse(std::string_view text);

private:
    void readAll(const TomlFields& fields);
    void readVersion(const TomlFields& fields);
    void readStep(const TomlFields& fields);
    void readExercise(const TomlFields& fields, LessonStep& step) const;
    [[nodiscard]] std::optional<size_t> versionNamed(const TomlFields& fields,
                                                     std::string_view key) const;
    static Subject readSubject(const TomlFields& fields);
    static std::vector<TomlFields> atMost(size_t most, const TomlFields& fields,
                                          std::string_view key);

    Lesson lesson;
};

RunSettings settingsIn(const TomlFields& owner, const RunSettings& base) {
    const std::optional<TomlFields> fields = owner.inner("settings");
    return fields ? readSettings(*fields, base) : base;
}

Lesson LessonParser::parse(std::string_view text) {
    try {
        const toml::table table = toml::parse(text);
        LessonParser parser;
        parser.readAll(TomlFields(table));
        return std::move(parser.lesson);
    } catch (const toml::parse_error& error) {
        throw LessonError(
            tr("Line %1: %2.").arg(error.source().begin.line).arg(QString::fromUtf8(error.what())));
    }
}

void LessonParser::readAll(const TomlFields& fields) {
    const std::optional<int64_t> format = fields.integer("format", 1, largestInt);
    if (!format) {
        throw LessonError(
            tr("It is no lesson. A lesson begins with “format = %1”.").arg(lessonFormat));
    }
    if (*format > lessonFormat) {
        throw LessonError(
            tr("This lesson is in format %1, of a newer warplens. This one reads up to format %2.")
                .arg(*format)
                .arg(lessonFormat));
    }
    fields.allowOnly({"format", "title", "topic", "summary", "try", "settings", "version", "step"});
    fields.require("title");
    lesson.title = fields.prose("title").simplified();
    lesson.topic = fields.prose("topic").simplified();
    lesson.summary = fields.prose("summary");
    lesson.thingsToTry = fields.texts("try");
    lesson.settings = settingsIn(fields, {});
    for (const TomlFields& version : atMost(mostVersions, fields, "version")) {
        readVersion(version);
    }
    if (lesson.versions.empty()) {
        throw LessonError(tr("A lesson needs a [[version]] with its source."));
    }
    for (const TomlFields& step : atMost(mostSteps, fields, "step")) {
        readStep(step);
    }
    if (lesson.steps.empty()) {
        lesson.steps.push_back({lesson.summary, 0, lesson.versions.front().settings});
    }
}

void LessonParser::readVersion(const TomlFields& fields) {
    LessonVersion version;
    if (fields.has("recording")) {
        fields.allowOnly({"name", "finding", "recording"});
        version.recordingFile = fields.prose("recording");
        if (version.recordingFile.isEmpty() || version.recordingFile.contains('/')) {
            fields.fail("recording",
                        tr("“recording” must name a file in the lesson's own folder."));
        }
    } else {
        fields.allowOnly({"name", "finding", "source", "settings"});
        fields.require("source");
        version.source = fields.text("source").value_or("");
        version.settings = settingsIn(fields, lesson.settings);
    }
    version.name = fields.prose("name").simplified();
    version.finding = fields.text("finding").value_or("");
    if (version.name.isEmpty() ||
        std::ranges::count(lesson.versions, version.name, &LessonVersion::name) != 0) {
        fields.fail("name", tr("Each version needs a “name” of its own."));
    }
    lesson.versions.push_back(std::move(version));
}

void LessonParser::readStep(const TomlFields& fields) {
    fields.allowOnly({"say", "version", "settings", "view", "launch", "moment", "select", "hide",
                      "ask", "hints", "then", "solution", "trials"});
    LessonStep step;
    step.text = fields.prose("say");
    step.version = versionNamed(fields, "version").value_or(0);
    const LessonVersion& shown = lesson.versions[step.version];
    if (!shown.recordingFile.isEmpty() && fields.has("settings")) {
        fields.fail("settings", tr("A recording keeps the settings that it was made with."));
    }
    step.settings = settingsIn(fields, shown.settings);
    step.views = fields.texts("view");
    for (const QString& view : step.views) {
        if (std::ranges::count(viewWords, view.toStdString()) == 0) {
            fields.mustBeOneOf("view", viewWords);
        }
    }
    step.launch = fields.integer("launch", 1, largestInt).value_or(0);
    step.moment = fields.integer("moment", 0, std::numeric_limits<int64_t>::max());
    if (const auto subject = fields.inner("select")) {
        step.subject = readSubject(*subject);
    }
    readExercise(fields, step);
    // A finding would name the cause of what is to be repaired, and may even offer the fix.
    const Hidden inExercises = step.ask == Ask::Repair ? Hidden::Findings : Hidden::Results;
    const Hidden usual = step.ask == Ask::Nothing ? Hidden::Nothing : inExercises;
    step.hidden = static_cast<Hidden>(
        fields.choice("hide", hiddenWords).value_or(static_cast<size_t>(usual)));
    lesson.steps.push_back(std::move(step));
}

void LessonParser::readExercise(const TomlFields& fields, LessonStep& step) const {
    const Ask ask = step.ask = static_cast<Ask>(fields.choice("ask", askWords).value_or(0));
    const auto need = [&](std::initializer_list<Ask> asks, bool given, const char* part) {
        if (!given && std::ranges::count(asks, ask) != 0) {
            fields.fail("ask", tr("This question needs “%1” in its “select”.").arg(part));
        }
    };
    need({Ask::Reads, Ask::Writes}, step.subject.thread.has_value(), "thread");
    need({Ask::Readers, Ask::Writers, Ask::Value}, step.subject.index.has_value(), "index");
    need({Ask::Reads, Ask::Writes, Ask::Unwritten, Ask::Races}, !step.subject.array.empty(),
         "array");
    step.hints = fields.texts("hints");
    step.explanation = fields.prose("then");
    if (ask != Ask::Repair) {
        for (const char* key : {"solution", "trials"}) {
            if (fields.has(key)) {
                fields.fail(key, tr("“%1” is for a step with ask = \"repair\".").arg(key));
            }
        }
        return;
    }
    fields.require("solution");
    step.solution = versionNamed(fields, "solution").value_or(0);
    if (step.solution == step.version) {
        fields.fail("solution", tr("The solution must be another version than the one to repair."));
    }
    for (const TomlFields& trial : atMost(mostTrials, fields, "trials")) {
        step.trials.push_back(readSettings(trial, step.settings));
    }
}

std::optional<size_t> LessonParser::versionNamed(const TomlFields& fields,
                                                 std::string_view key) const {
    if (!fields.has(key)) {
        return std::nullopt;
    }
    const QString name = fields.prose(key).simplified();
    const auto found = std::ranges::find(lesson.versions, name, &LessonVersion::name);
    if (found == lesson.versions.end()) {
        fields.fail(key, tr("No version is named “%1”.").arg(name));
    }
    return found - lesson.versions.begin();
}

Subject LessonParser::readSubject(const TomlFields& fields) {
    fields.allowOnly({"thread", "block", "array", "index", "finding", "line"});
    Subject subject;
    subject.thread = fields.coordinates("thread", 0);
    subject.block = fields.coordinates("block", 0).value_or(subject.block);
    subject.array = fields.text("array").value_or("");
    subject.index = fields.integer("index", std::numeric_limits<int64_t>::min(),
                                   std::numeric_limits<int64_t>::max());
    subject.finding = fields.text("finding").value_or("");
    subject.line = fields.integer("line", 1, largestInt).value_or(0);
    if (subject.index) {
        fields.require("array");
    }
    return subject;
}

std::vector<TomlFields> LessonParser::atMost(size_t most, const TomlFields& fields,
                                             std::string_view key) {
    std::vector<TomlFields> all = fields.list(key);
    if (all.size() > most) {
        all[most].fail("", tr("“%1” may have %2 entries at most.")
                               .arg(QString::fromUtf8(QByteArrayView(key)))
                               .arg(most));
    }
    return all;
}

}  // namespace

Lesson parseLesson(std::string_view text) {
    // toml++ recurses once for each part of a dotted key, with no limit; so the stack must fit.
    constexpr int64_t mostDots = 100'000;
    constexpr int64_t bytesForEach = 2048;
    const int64_t dots = std::ranges::count(text, '.');
    if (dots > mostDots) {
        throw LessonError(LessonParser::tr("It is too large: it has more than 100,000 dots."));
    }
    Lesson lesson;
    std::exception_ptr failure;
    const std::unique_ptr<QThread> thread(QThread::create([&] {
        try {
            lesson = LessonParser::parse(text);
        } catch (...) {
            failure = std::current_exception();
        }
    }));
    thread->setStackSize((4 << 20) + dots * bytesForEach);
    thread->start();
    thread->wait();
    if (failure) {
        std::rethrow_exception(failure);
    }
    return lesson;
}

}  // namespace warplens
