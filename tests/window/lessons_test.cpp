// The first view, the gallery, and every built-in lesson from its first step to its last.
#include "tests/window/driver.h"

#include "gui/lessons/course.h"
#include "gui/lessons/exercise_row.h"
#include "gui/lessons/gallery.h"
#include "gui/lessons/thumbnails.h"
#include "gui/lessons/tutor.h"
#include "gui/theme/theme.h"

#include <QDir>
#include <QLineEdit>
#include <QListWidget>

namespace warplens {
namespace {

class LessonsTest : public QObject {
    Q_OBJECT

    static void addEveryLesson() {
        QTest::addColumn<QString>("title");
        for (const auto& lesson : builtInCourse()) {
            QTest::newRow(qPrintable(QFileInfo(lesson->path).baseName())) << lesson->title;
        }
    }

    static QStringList allKinds(const Report& report) {
        QStringList kinds;
        for (const Finding& finding : report.findings) {
            kinds << QString::fromStdString(finding.kind);
        }
        kinds.removeDuplicates();
        return kinds;
    }

    /// For a look at all lessons: WARPLENS_SHOTS names a folder for a picture of each step.
    static void shoot(Driver& user, const QString& suffix) {
        if (const QString folder = qEnvironmentVariable("WARPLENS_SHOTS"); !folder.isEmpty()) {
            Driver::waitUntil([&] { return user.workbench().backgroundRuns().isIdle(); });
            user.settle();
            user.window.grab().save(QString("%1/%2-%3%4.png")
                                        .arg(folder, QTest::currentDataTag())
                                        .arg(user.window.tutor().place() + 1)
                                        .arg(suffix));
        }
    }

private slots:
    void opensOnAPictureWithItsFirstErrorSelected() {
        Driver user;
        QCOMPARE(user.scene().drawnThreads(), 20U);
        QCOMPARE(user.workbench().focus().finding, std::optional<size_t>(0));
        QCOMPARE(user.editor().litLine(), 5U);
        QVERIFY(!user.shows("grid.y"));
        QVERIFY(!user.shows("shared"));
        QVERIFY(!user.shows("stop"));
    }

    void aSmallScreenShows25LinesOf70Columns() {
        Driver user;
        QCOMPARE(user.window.size(), QSize(1366, 768));
        QVERIFY(user.editor().lineRect(25).bottom() < user.editor().viewport()->height());
        QVERIFY(user.editor().lineRect(1).width() >=
                QFontMetrics(theme::editorFont(user.editor())).horizontalAdvance(QString(70, 'x')));
    }

    void aCrowdedTopBarKeepsItsTitle() {
        Driver user;
        user.openLesson("GPU 0 on");
        user.window.resize(1280, 720);
        user.settle();
        QVERIFY(user.find("title").width() >= user.find("title").sizeHint().width());
    }

    void theCourseFillsASemester() {
        const Course course = builtInCourse();
        QVERIFY(course.size() >= 24);
        QVERIFY(std::ranges::count(course, "Indexing",
                                   [](const auto& own) { return own->topic; }) >= 10);
        for (const auto& lesson : course) {
            QVERIFY(!lesson->summary.isEmpty() && !lesson->thingsToTry.isEmpty());
            QVERIFY(lesson->versions.size() >= 2 && lesson->steps.size() >= 2);
        }
    }

    void eachVersionGivesItsFindingAndNoOther_data() { addEveryLesson(); }

    void eachVersionGivesItsFindingAndNoOther() {
        QFETCH(QString, title);
        Driver user({}, Driver::Start::AtOnce);
        user.openLesson(title);
        const std::shared_ptr<const Lesson> lesson = user.window.tutor().lesson();
        for (size_t place = 0; place < lesson->versions.size(); ++place) {
            const LessonVersion& version = lesson->versions[place];
            user.workbench().showStep(lesson, {{}, place, version.settings});
            user.settle();
            const Report& report = *user.workbench().result().report;
            QStringList kinds = user.findingKinds();
            kinds.removeDuplicates();
            const QStringList taught =
                QString::fromStdString(version.finding).split(' ', Qt::SkipEmptyParts);
            // A mistake may bring notes with it, but a fix has nothing at all.
            QCOMPARE((kinds.isEmpty() ? allKinds(report) : kinds).join(' '), taught.join(' '));
            QVERIFY(report.status == Status::Finished || !taught.isEmpty());
            QVERIFY(user.workbench().result().scene->drawnThreads() > 0);
        }
    }

    void eachStepShowsWhatItNames_data() { addEveryLesson(); }

    void eachStepShowsWhatItNames() {
        QFETCH(QString, title);
        Driver user({}, Driver::Start::AtOnce);
        user.click("present");
        user.window.resize(1280, 720);
        user.openLesson(title);
        Tutor& tutor = user.window.tutor();
        for (size_t place = 0; place < tutor.steps().size(); ++place) {
            const LessonStep step = tutor.steps()[place];
            QCOMPARE(user.text("teaching"), step.text);
            shoot(user, "");
            if (isQuestion(step.ask)) {
                const Question question(step, *user.workbench().wholeResult().scene);
                QCOMPARE(question.problem(), "");
                QVERIFY(question.rightAnswer() != "none");
                user.enter("answer", question.rightAnswer());
                QVERIFY(user.text("feedback").startsWith("✓"));
                shoot(user, "b");
            } else if (step.ask == Ask::Repair) {
                QVERIFY2(user.checkRepair().startsWith("Not yet"),
                         qPrintable(user.text("feedback")));
                user.workbench().type(tutor.lesson()->versions[step.solution].source);
                user.settle();
                QVERIFY2(user.checkRepair().startsWith("✓"), qPrintable(user.text("feedback")));
                shoot(user, "b");
                user.press(user.window, Qt::Key_F4);
            }
            for (const QString& view : step.views) {
                QVERIFY2(user.shows(view), qPrintable(view));
            }
            while (user.workbench().hidden() != Hidden::Nothing) {
                user.press(user.window, Qt::Key_PageDown);
            }
            QVERIFY(step.subject.finding.empty() ||
                    (user.workbench().finding() != nullptr &&
                     (user.shows("details") ||
                      user.shows(QString::fromStdString(step.subject.finding)))));
            QVERIFY(user.editor().lineRect(1).width() >=
                    user.editor().SendScintilla(QsciScintilla::SCI_GETSCROLLWIDTH));
            if (place + 1 < tutor.steps().size()) {
                user.press(user.window, Qt::Key_PageDown);
            }
        }
    }

    void theSizesToTryHideTheMistake_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QStringList>("entries");
        QTest::newRow("swapped-terms") << "terms swapped" << QStringList{"grid.x=4"};
        QTest::newRow("missing-guard") << "No guard" << QStringList{"scalar.n=18"};
        QTest::newRow("forgotten-block") << "forgotten" << QStringList{"grid.x=1", "block.x=18"};
        QTest::newRow("row-length") << "Rows" << QStringList{"scalar.height=8", "grid.y=3"};
        QTest::newRow("grid-stride") << "grid-stride" << QStringList{"grid.x=1"};
        QTest::newRow("volume") << "Three dim" << QStringList{"scalar.depth=1"};
        QTest::newRow("shared-index") << "Two kinds" << QStringList{"grid.x=1"};
        QTest::newRow("barrier-in-a-branch") << "inside a branch" << QStringList{"scalar.n=16"};
        QTest::newRow("tiled-product")
            << "tiled" << QStringList{"scalar.n=2", "grid.x=1", "grid.y=1"};
    }

    void theSizesToTryHideTheMistake() {
        QFETCH(QString, title);
        QFETCH(QStringList, entries);
        Driver user({}, Driver::Start::AtOnce);
        user.openLesson(title, std::numeric_limits<size_t>::max());
        QVERIFY(user.text("teaching").contains("hides"));
        for (const QString& entry : entries) {
            user.enter(entry.section('=', 0, 0), entry.section('=', 1));
        }
        QVERIFY(user.text("verdict").contains("No mistakes"));
    }

    void theGalleryFindsALessonByItsCodeAndDrawsIt() {
        Driver user;
        user.click("lessons");
        auto& search = user.find<QLineEdit>("search");
        QTest::keyClicks(&search, "no such words");
        QVERIFY(user.text("lessonCount").startsWith("No lesson"));
        user.press(search, Qt::Key_Return);
        QVERIFY(user.shows("search"));

        search.clear();
        QTest::keyClicks(&search, "SHFL lane");
        QCOMPARE(user.text("lessonCount"), "1 lesson");
        const auto lesson = user.window.tutor().course().at(user.find<QListWidget>().currentRow());
        Thumbnails& thumbnails = *user.window.findChild<Thumbnails*>();
        Driver::waitUntil([&] { return !thumbnails.of(lesson).isNull(); });
        const QImage picture = thumbnails.of(lesson).toImage();
        QImage blank = picture;
        blank.fill(theme::paper);
        QVERIFY(picture != blank);
        user.press(search, Qt::Key_Return);
        QVERIFY(!user.shows("search"));
        QCOMPARE(user.text("title"), "Shuffles and their mask");
    }

    void editsOutlastALookAtTheFix() {
        Driver user;
        user.typeAt(1, 3, " mine");
        user.enter("grid.x", "7");
        user.click("fixed");
        QVERIFY(!user.editor().text().contains("mine"));
        QCOMPARE(user.number("grid.x"), 7);
        user.click("mistake");
        QVERIFY(user.editor().text().startsWith("// mine"));
    }

    void aPastedProgramLeavesTheLesson() {
        Driver user;
        user.pasteOverAll("__global__ void mark(int* flags) { flags[blockIdx.x * blockDim.x + "
                          "threadIdx.x] = 1; }");
        QVERIFY(!user.shows("fixed"));
        QVERIFY(!user.shows("teaching"));
        QVERIFY(!user.workbench().document().settings.hasSizes());
        QVERIFY(user.workbench().document().settings.arrays.empty());
        QCOMPARE(user.findingKinds(), QStringList());
        QCOMPARE(user.value("flags", 0), "1");
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::LessonsTest)
#include "lessons_test.moc"
