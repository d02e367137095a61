#include "gui/lessons/lesson_author.h"

#include "gui/lessons/course.h"
#include "gui/lessons/lesson_format.h"
#include "gui/lessons/pinning.h"
#include "gui/lessons/step_dialog.h"
#include "gui/lessons/tutor.h"
#include "gui/state/recording.h"
#include "gui/state/stepper.h"
#include "gui/state/workbench.h"
#include "gui/theme/message.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSaveFile>
#include <algorithm>

namespace warplens {
namespace {

void writeFile(const QString& path, const QByteArray& bytes) {
    QSaveFile output(path);
    if (!output.open(QIODevice::WriteOnly) || output.write(bytes) < 0 || !output.commit()) {
        throw LessonError(output.errorString());
    }
}

/// Never over another recording.
void copyRecording(const QString& from, const QDir& folder) {
    QFile input(from);
    QFile present(folder.filePath(QFileInfo(from).fileName()));
    if (!input.open(QIODevice::ReadOnly)) {
        throw LessonError(from + ": " + input.errorString());
    }
    if (!present.exists()) {
        writeFile(present.fileName(), input.readAll());
    } else if (!present.open(QIODevice::ReadOnly) || present.readAll() != input.readAll()) {
        throw LessonError(
            LessonAuthor::tr("The lesson's saved run would replace %1.").arg(present.fileName()));
    }
}

Subject subjectOf(const Focus& focus, const Scene& scene) {
    Subject subject;
    subject.line = focus.line;
    subject.block = scene.shape().grid.position(focus.block());
    if (!focus.threads.empty()) {
        subject.thread = scene.shape().block.position(focus.threads.front().thread);
    } else if (const auto place =
                   focus.elements.empty() ? std::nullopt : scene.placeOf(focus.elements.front())) {
        subject.array = scene.array(*place).name;
        subject.index = focus.elements.front().index;
    }
    return subject;
}

}  // namespace

LessonAuthor::LessonAuthor(Workbench& bench, Tutor& guide, QWidget* owner)
    : QObject(owner), workbench(bench), tutor(guide), window(owner) {}

void LessonAuthor::saveAsLesson() {
    const Document& document = workbench.document();
    write(true, !document.lesson || document.isModified() ||
                    !areSame(document.settings, document.firstSettings));
}

void LessonAuthor::addStep() {
    write(!tutor.lesson() || tutor.lesson()->isBuiltIn(), true);
}

void LessonAuthor::write(bool elsewhere, bool withStep) {
    const Lesson lesson = tutor.lesson() ? *tutor.lesson() : Lesson();
    StepDialog dialog(lesson, capture(lesson), workbench.wholeResult().scene.get(), window);
    QString name = captureVersion({}).finding.empty() ? tr("Fixed") : tr("Mistake");
    if (std::ranges::count(lesson.versions, name, &LessonVersion::name) != 0 ||
        (lesson.versions.empty() && name == tr("Fixed"))) {
        name = tr("Version %1").arg(lesson.versions.size() + 1);
    }
    dialog.suggest(QFileInfo(workbench.document().title).completeBaseName(), name);
    if (const QStringList tabs = viewsOnShow(true); !tabs.isEmpty()) {
        dialog.offerTab(tabs.last());
    }
    if (const size_t edited = workbench.document().version;
        capture(lesson).version == lesson.versions.size() && edited < lesson.versions.size() &&
        captureVersion({}).finding.empty()) {
        dialog.offerRepairOf(lesson.versions[edited].name);
    }
    while (!withStep || dialog.exec() == QDialog::Accepted) {
        try {
            if (save(withStep ? &dialog : nullptr, elsewhere)) {
                return;
            }
        } catch (const LessonError& error) {
            const std::unique_ptr<QMessageBox> box(
                makeMessage(window, tr("The lesson could not be saved.") + "\n\n" + error.what()));
            box->exec();
        }
        if (!withStep) {
            return;
        }
    }
}

bool LessonAuthor::save(const StepDialog* dialog, bool elsewhere) {
    const Document& document = workbench.document();
    if (!document.settings.program.includeFolders.empty()) {
        throw LessonError(tr("A lesson holds all its source, so it can have no include folders."));
    }
    // Read afresh, since its author may have edited the file meanwhile.
    Lesson lesson = document.lesson ? *loadCourse(document.lesson->path).front() : Lesson();
    std::string text = document.lesson ? readLessonFile(lesson.path) : std::string();
    if (dialog != nullptr) {
        LessonStep step = dialog->step();
        if (!document.lesson) {
            lesson = {dialog->title(), dialog->topic(), step.text};
            text = headText(lesson);
        }
        step.version = capture(lesson).version;
        if (step.version == lesson.versions.size()) {
            text += versionText(lesson.versions.emplace_back(captureVersion(dialog->versionName())),
                                lesson.settings);
        }
        if (dialog->asksForRepairFirst() && document.version < step.version) {
            text += stepText({.text = tr("Repair the mistake."),
                              .version = document.version,
                              .settings = step.settings,
                              .ask = Ask::Repair,
                              .solution = step.version},
                             lesson);
        }
        text += stepText(step, lesson);
    }
    const size_t steps = parseLesson(text).steps.size();

    QString path = lesson.path;
    if (elsewhere) {
        static const QRegularExpression notWords("\\W+",
                                                 QRegularExpression::UseUnicodePropertiesOption);
        QFileDialog chooser(window, tr("Save as lesson"),
                            lesson.isBuiltIn()
                                ? QString()
                                : QFileInfo(document.lesson ? path : document.path).path(),
                            tr("Lessons (*.toml)"));
        chooser.setAcceptMode(QFileDialog::AcceptSave);
        chooser.setDefaultSuffix("toml");
        chooser.selectFile(lesson.title.toLower().replace(notWords, "-") + ".toml");
        if (chooser.exec() != QDialog::Accepted) {
            return false;
        }
        path = chooser.selectedFiles().value(0);
        if (!namesLessons(path)) {
            throw LessonError(tr("A lesson's name must end in .toml."));
        }
    }
    for (const LessonVersion& version : lesson.versions) {
        if (version.recording) {
            copyRecording(version.recording->path, QFileInfo(path).dir());
        }
    }
    writeFile(path, QByteArray::fromStdString(text));
    const size_t place = dialog != nullptr ? steps - 1 : tutor.place();
    if (const std::optional<QString> failure = workbench.open(path)) {
        throw LessonError(*failure);
    }
    tutor.goTo(place);
    return true;
}

LessonStep LessonAuthor::capture(const Lesson& lesson) const {
    const Document& document = workbench.document();
    const RunResult& result = workbench.wholeResult();
    const auto isShown = [&](const LessonVersion& version) {
        return version.source == document.text &&
               (version.recording != nullptr) == document.isRecorded;
    };
    LessonStep step;
    const bool isOwn =
        document.version < lesson.versions.size() && isShown(lesson.versions[document.version]);
    step.version = isOwn ? document.version
                         : std::ranges::find_if(lesson.versions, isShown) - lesson.versions.begin();
    step.settings = captureSettings();
    step.views = viewsOnShow(false);
    step.views.removeAll("map");
    step.hidden = workbench.hidden();
    step.moment = workbench.stepper().position();
    if (result.lastRun && result.lastRun->launchCount > 1) {
        step.launch = workbench.selection().page().launch + 1;
    }
    if (const Finding* finding = workbench.finding()) {
        step.subject.finding = finding->kind;
    } else if (result.scene) {
        step.subject = subjectOf(workbench.focus(), *result.scene);
    }
    return step;
}

LessonVersion LessonAuthor::captureVersion(const QString& name) const {
    const Document& document = workbench.document();
    LessonVersion version{name, document.text, captureSettings()};
    if (const auto& report = workbench.wholeResult().report;
        report && !report->findings.empty() &&
        report->findings.front().severity != Severity::Note) {
        version.finding = report->findings.front().kind;
    }
    if (document.isRecorded) {
        version.recording = document.origin;
        version.recordingFile = QFileInfo(document.origin->path).fileName();
    }
    return version;
}

RunSettings LessonAuthor::captureSettings() const {
    const RunSettings& settings = workbench.document().settings;
    const RunResult& result = workbench.wholeResult();
    return result.setup && !result.stale ? withSizes(settings, *result.setup) : settings;
}

QStringList LessonAuthor::viewsOnShow(bool details) const {
    const std::span all(viewWords);
    QStringList views;
    for (const std::string_view word :
         details ? all.last(detailViewCount) : all.first(all.size() - detailViewCount)) {
        const QString name = QString::fromUtf8(QByteArrayView(word));
        if (std::ranges::any_of(window->findChildren<QWidget*>(name), &QWidget::isVisible)) {
            views << name;
        }
    }
    return views;
}

}  // namespace warplens
