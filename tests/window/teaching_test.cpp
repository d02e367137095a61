// Exercises, presenting, and lessons as files that authors save and edit.
#include "tests/window/driver.h"

#include "gui/fixes/fix_finder.h"
#include "gui/lessons/course.h"
#include "gui/lessons/lesson_format.h"
#include "gui/lessons/tutor.h"
#include "gui/theme/theme.h"
#include "gui/window/recovery_strip.h"

#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSettings>
#include <QTemporaryDir>

namespace warplens {
namespace {

const char* const smallLesson = "format = 1\ntitle = 'T'\n[[version]]\nname = 'A'\nsource = 'x'\n";

class TeachingTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QByteArray& bytes) {
        QDir().mkpath(QFileInfo(folder.filePath(name)).path());
        QFile file(folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size()
                   ? file.fileName()
                   : QString();
    }

    static void replace(Driver& user, const QString& before, const QString& after) {
        QVERIFY(user.editor().text().contains(before));
        user.editor().rewrite(user.editor().text().replace(before, after).toStdString());
        user.settle();
    }

    /// Fills in the dialogs that follow, and chooses the command that opens them.
    static void author(Driver& user, const QString& command, const QString& words,
                       const QString& exercise, const QString& path = {}) {
        QTimer watch;
        connect(&watch, &QTimer::timeout, &watch, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog == nullptr) {
                return;
            }
            if (auto* name = dialog->findChild<QLineEdit*>("fileNameEdit")) {
                name->setText(path);
            } else if (auto* choice = dialog->findChild<QComboBox*>("exercise")) {
                dialog->findChild<QPlainTextEdit*>()->setPlainText(words);
                choice->setCurrentIndex(choice->findText(exercise, Qt::MatchContains));
                auto* repair = dialog->findChild<QCheckBox*>("repairFirst");
                repair->setChecked(repair->isVisible());
            }
            dialog->accept();
        });
        watch.start(1);
        for (QAction* action : user.window.actions()) {
            if (action->iconText().contains(command)) {
                action->trigger();
            }
        }
        user.settle();
    }

    QTemporaryDir folder;

private slots:
    void initTestCase() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
    }

    void aClickAnswersAQuestionByTheRealRun() {
        Driver user;
        user.click("nextStep");
        QVERIFY(user.scene().picture().accesses.empty());
        QCOMPARE(user.value("out", 9), "");
        QVERIFY(user.editor().lineNotes().empty());
        user.clickCell(user.element("out", 6));
        QCOMPARE(user.text("feedback"), "No, not that one.");

        user.enter("block.x", "5");
        user.clickCell(user.element("out", 9));
        QVERIFY(user.shows("findingsCurtain"));
        user.clickCell(user.element("out", 11));
        QVERIFY(user.text("feedback").startsWith("✓"));
        QCOMPARE(user.value("out", 11), "22");
    }

    void severalCellsAreToggledOrTyped() {
        Driver user;
        user.openLesson("terms swapped", 2);
        for (const int index : {17, 3, 18, 3}) {
            user.clickCell(user.element("out", index));
        }
        QCOMPARE(user.find<QLineEdit>("answer").text(), "17..18");
        user.press(user.map(), Qt::Key_Right);
        user.click("check");
        QCOMPARE(user.text("feedback"), "Not yet: 2 right, 0 wrong, 1 missing.");
        user.enter("answer", "17..99999999");
        QVERIFY(user.text("feedback").startsWith("Write indices"));
        user.click("hint");
        QVERIFY(user.text("feedback").startsWith("Hint 1 of 1"));
        user.click("nextStep");
        QVERIFY(user.text("feedback").startsWith("The answer: 17 to 19."));
    }

    void aLessonOffersNoFixBeforeItsRepairIsPassed() {
        Driver user;
        const auto offersFix = [&] {
            Driver::waitUntil([&] { return user.window.findChild<FixFinder*>()->isDone(); });
            user.settle();
            return user.shows("applyFix");
        };
        user.openLesson("No guard");
        user.click("nextStep");
        QVERIFY(user.text("feedback").startsWith("The answer: threads 2 to 5 of block 2."));
        user.click("nextStep");
        QVERIFY(user.shows("out-of-bounds") && !offersFix());
        user.click("nextStep");
        replace(user, "out[i] =", "if (i < n) out[i] =");
        QVERIFY(user.checkRepair().startsWith("✓"));
        replace(user, "if (i < n) out[i] =", "out[i] =");
        QVERIFY(offersFix());
    }

    void anAudienceSeesNoRecoveryNotice() {
        Driver user;
        user.window.findChild<RecoveryStrip*>()->tell("Back.");
        user.press(user.editor(), Qt::Key_F11);
        QVERIFY(!user.shows("recoveryNotice"));
        user.press(user.editor(), Qt::Key_F11);
        QVERIFY(user.shows("recoveryNotice"));
    }

    void enterKeepsTheTextsOwnIndentation() {
        Driver user;
        user.pasteOverAll("__global__ void k(int* a) {\n  a[0] = 1;\n}\n");
        user.editor().setCursorPosition(1, 11);
        for (const char* line : {"if (a[0]) {", "a[1] = 2;", "}", "a[2] = 3;"}) {
            QTest::keyClick(&user.editor(), Qt::Key_Return);
            QTest::keyClicks(&user.editor(), line);
        }
        QCOMPARE(user.editor().text().section('\n', 2, 5),
                 "  if (a[0]) {\n    a[1] = 2;\n  }\n  a[2] = 3;");
    }

    void aLuckyRepairFails_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("verdict");
        const QString index = "blockIdx.x + blockDim.x * threadIdx.x";
        QTest::newRow("only at this size")
            << "terms swapped" << index << "blockIdx.x * 4 + threadIdx.x" << "<<<5, 8>>>";
        QTest::newRow("a constant guard")
            << "No guard" << "out[i] =" << "if (i < 14) out[i] =" << "n = 41";
        QTest::newRow("doing nothing")
            << "terms swapped" << "i < n" << "i < 0" << "but in the solution";
        QTest::newRow("right in lockstep")
            << "reduction" << "s];" << "s];\n    __syncwarp();" << "256, 1024>>>";
        QTest::newRow("no compile") << "terms swapped" << index << "what" << "does not run";
    }

    void aLuckyRepairFails() {
        QFETCH(QString, title);
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, verdict);
        Driver user;
        user.openLesson(title);
        const auto& steps = user.window.tutor().steps();
        user.openLesson(title,
                        std::ranges::find(steps, Ask::Repair, &LessonStep::ask) - steps.begin());
        replace(user, before, after);
        QVERIFY2(user.checkRepair().contains(verdict), qPrintable(user.text("feedback")));
        if (verdict.endsWith(">>>")) {
            QVERIFY(user.workbench().wholeResult().report->findings.empty());
            user.click("showFailure");
            QVERIFY(user.findingKinds().contains("data-race"));
        }
    }

    void anotherRightRepairPasses() {
        Driver user;
        user.openLesson("terms swapped", 3);
        replace(user, "blockDim.x * threadIdx.x", "gridDim.x * threadIdx.x");
        QVERIFY2(user.checkRepair().contains("4 sizes, each in 4 orders"),
                 qPrintable(user.text("feedback")));
    }

    void oneKeyHidesAnySourceAndRevealsItInTurn() {
        Driver user("swapped_terms.cu");
        const QStringList kinds = user.findingKinds();
        const std::string output = user.workbench().result().output;
        QVERIFY(!kinds.isEmpty());
        user.press(user.editor(), Qt::Key_F2);
        user.press(user.editor(), Qt::Key_F5);
        QVERIFY(user.scene().picture().accesses.empty());
        QVERIFY(user.shows("resultsCurtain") && !user.shows("verdict"));
        QCOMPARE(user.editor().litLine(), 0U);
        user.press(user.editor(), Qt::Key_F2);
        QVERIFY(!user.scene().picture().accesses.empty());
        QCOMPARE(user.workbench().result().output, output);
        QVERIFY(!user.shows("verdict"));
        user.press(user.editor(), Qt::Key_F2);
        QCOMPARE(user.findingKinds(), kinds);
        QVERIFY(user.editor().litLine() != 0);

        user.press(user.editor(), Qt::Key_F2);
        user.typeAt(1, 1, "oops ");
        QCOMPARE(user.text("verdict"), "The code does not compile");
    }

    void aClickerWalksOnWhileTheEditorKeepsItsArrows() {
        Driver user;
        const QSize editor = user.editor().size();
        user.press(user.editor(), Qt::Key_F11);
        QVERIFY(user.window.isFullScreen() && !user.window.menuBar()->isVisible());
        user.window.resize(1280, 720);
        user.settle();
        QCOMPARE(theme::appearance().zoom, 1.5);
        user.press(user.editor(), Qt::Key_Right);
        QCOMPARE(user.text("stepCount"), "1 / 6");
        user.press(user.editor(), Qt::Key_PageDown);
        QCOMPARE(user.text("stepCount"), "2 / 6");
        user.press(user.window, Qt::Key_Left);
        user.press(user.window, Qt::Key_PageUp);
        QCOMPARE(user.text("title"), "The block is forgotten");

        user.press(user.window, Qt::Key_Escape);
        user.openLesson("terms swapped");
        user.window.resize(1366, 768);
        user.settle();
        QCOMPARE(theme::appearance().zoom, 1.0);
        QCOMPARE(user.editor().size(), editor);
        QVERIFY(user.shows("grid.x") && user.shows("verdict") && user.shows("details"));
    }

    void presentedControlsAreNotCutOff() {
        Driver user;
        user.press(user.editor(), Qt::Key_F11);
        user.window.resize(1280, 720);
        user.press(user.window, Qt::Key_1, Qt::ControlModifier);
        for (const QScrollArea* area : user.find("controls").findChildren<QScrollArea*>()) {
            QVERIFY(!area->isVisible() || area->widget()->width() <= area->viewport()->width());
        }
        QVERIFY(user.shows("grid.x") && user.shows("order"));
    }

    void restoringTheLessonCanBeUndone() {
        Driver user;
        user.typeAt(1, 3, " mine");
        user.enter("grid.x", "9");
        user.press(user.editor(), Qt::Key_F4);
        QVERIFY(!user.workbench().document().isModified());
        QCOMPARE(user.number("grid.x"), 5);
        user.press(user.editor(), Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user.editor().text().startsWith("// mine"));
    }

    void anAuthorMakesALessonInTheWindow() {
        const QString path = folder.filePath("mine.toml");
        Driver user(
            write("count.cu", "__global__ void count(int* a) { a[threadIdx.x / 2] += 1; }\n"));
        user.enter("block.x", "6");
        user.clickCell(Driver::thread(5));
        author(user, "Save as lesson", "Where <b>to</b>?", "write in a", path);
        QCOMPARE(user.text("teaching"), "Where <b>to</b>?");
        user.clickCell(user.element("a", 2));
        QVERIFY(user.text("feedback").startsWith("✓"));

        write("mine.toml", QByteArray::fromStdString(readLessonFile(path)) + "# by hand");
        replace(user, "threadIdx.x / 2", "blockIdx.x * blockDim.x + threadIdx.x");
        author(user, "Add this view", "Better.", "None");
        QCOMPARE(user.text("stepCount"), "3 / 3");
        QVERIFY(std::ranges::none_of(user.workbench().documents(), &Document::isModified));
        QVERIFY(readLessonFile(path).find("# by hand\n") != std::string::npos);

        Driver student(path);
        QCOMPARE(student.number("block.x"), 6);
        // The author left the grid to be guessed, and the class sees the same one.
        QVERIFY(student.workbench().document().settings.grid);
        student.click("nextStep");
        QCOMPARE(student.findingKinds(), QStringList{"data-race"});
        student.click("nextStep");
        QVERIFY(student.checkRepair().startsWith("Not yet"));
        student.click("nextStep");
        student.click("nextStep");
        QCOMPARE(student.text("teaching"), "Better.");
        QCOMPARE(student.findingKinds(), QStringList());
    }

    void aRecordingKeepsItsMarksAndItsRoomFromStepToStep() {
        QVERIFY(QFile::copy(Driver::sourcePath("histogram.wlrun"), folder.filePath("h.wlrun")));
        Driver user(write("recorded.toml", "format = 1\ntitle = 'T'\n"
                                           "[[version]]\nname = 'A'\nrecording = 'h.wlrun'\n"
                                           "[[step]]\n[[step]]\nview = 'hardware'\n[[step]]\n"));
        const QSize details = user.find("details").size();
        user.press(user.editor(), Qt::Key_F11);
        user.press(user.window, Qt::Key_PageDown);
        QVERIFY(user.shows("optimised"));
        QCOMPARE(user.editor().litLine(), 6U);
        user.press(user.window, Qt::Key_Escape);
        user.window.resize(1366, 768);
        user.click("nextStep");
        QCOMPARE(user.find("details").size(), details);
    }

    void aViewThatTheRunDoesNotOfferIsPassedOver() {
        Driver user(write("plain.toml", QByteArray(smallLesson) + "[[step]]\nview = 'hardware'\n"));
        QCOMPARE(user.shows("hardware"), user.workbench().hasUsableGpu());
    }

    void aFolderIsACourseInTheOrderOfItsNames() {
        for (const char* name : {"10", "9"}) {
            write(QString("course/%1 ü.toml").arg(name),
                  "\xef\xbb\xbf" + QByteArray(smallLesson)
                                       .replace("'T'", '"' + QByteArray(name) + '"')
                                       .replace("\n", "\r\n"));
        }
        Driver user(folder.filePath("course"));
        QCOMPARE(user.text("title"), "9");
        user.click("nextStep");
        QCOMPARE(user.text("title"), "10");
        write("course/11.toml", "format = 1\ntitle = \n");
        QVERIFY(user.workbench()
                    .open(folder.filePath("course"))
                    .value_or("")
                    .startsWith("11.toml: Line 2:"));
        QCOMPARE(user.text("title"), "10");
    }

    void aFaultyFileIsRefusedByLine_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const QByteArray start = smallLesson;
        QTest::newRow("empty") << QByteArray() << "no lesson";
        QTest::newRow("newer") << QByteArray("format = 2\nnovel = 1") << "newer warplens";
        QTest::newRow("no UTF-8") << start + "# gr\xf6\n" << "utf-8";
        QTest::newRow("misspelt") << start + "settings.gird = 4" << "Line 6: “gird”";
        QTest::newRow("no size") << start + "settings.grid = [2, 0]" << "Line 6: “grid” must";
        QTest::newRow("version") << start + "[[step]]\nversion = 'B'" << "Line 7: No version";
        QTest::newRow("view") << start + "[[step]]\nview = 'mop'" << "one of map,";
        QTest::newRow("subject") << start + "[[step]]\nask = 'writes'" << "needs “thread”";
        QTest::newRow("elsewhere")
            << start + "[[version]]\nname = 'B'\nrecording = '../a'" << "own folder";
        QTest::newRow("deep key") << start + QByteArray("a.").repeated(90'000) + "a = 1"
                                  << "“a” is no key";
    }

    void aFaultyFileIsRefusedByLine() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        try {
            parseLesson(text.toStdString());
            QFAIL("it was taken for a lesson");
        } catch (const LessonError& error) {
            QVERIFY2(QString(error.what()).contains(message), error.what());
        }
    }

    void anyTextAndSettingsComeBackAsWritten() {
        RunSettings settings;
        settings.kernel = "k<2>";
        settings.grid = {2, 1, 3};
        settings.scalars = {{"A.width", "8"}, {"f", "0.10"}};
        settings.arrays["a b"] = {
            .count = 3, .fill = Fill::Image, .pixels = {1, 2, 3, 255}, .imageWidth = 1};
        settings.program = {{"-x", ""}, "1\n2\n"};
        const std::string wide(300, 'w');
        settings.program.arguments.push_back(wide);
        for (const std::string source :
             // NOLINTNEXTLINE(modernize-raw-string-literal): moc cannot read these quotes raw.
             {"\n\nfirst", "a '''\\ \"\"\" b", "ends'", "a\r\nb\r\n", "\tü\x1b\x7f", ""}) {
            const QString words = QString::fromStdString(source).simplified() + "\"x\"";
            Lesson lesson{.title = words, .versions = {{"A", source, settings}}};
            const Lesson read = parseLesson(headText(lesson) + versionText(lesson.versions[0], {}) +
                                            stepText({words}, lesson));
            QCOMPARE(read.title, words);
            QCOMPARE(read.versions[0].source, source);
            QVERIFY(areSame(read.versions[0].settings, settings));
            QCOMPARE(read.versions[0].settings.scalars, settings.scalars);
            QVERIFY(!read.steps[0].settings.grid && read.steps[0].settings.arrays.empty());
        }
    }

    void theThemeTheZoomAndRecentFilesAreRemembered() {
        {
            Driver user("exact_fit.cu");
            user.window.remember();
            const int line = user.editor().textHeight(0);
            user.press(user.editor(), Qt::Key_T, Qt::ControlModifier);
            user.press(user.editor(), Qt::Key_Plus, Qt::ControlModifier);
            user.press(user.editor(), Qt::Key_Plus, Qt::ControlModifier);
            QVERIFY(user.editor().textHeight(0) > line);
            QVERIFY(user.window.grab()
                        .toImage()
                        .scaled(1, 1, {}, Qt::SmoothTransformation)
                        .pixelColor(0, 0)
                        .lightness() < 80);
            QVERIFY(user.window.close());
        }
        Driver user;
        user.window.remember();
        QCOMPARE(theme::appearance(), (theme::Appearance{true, 1.2}));
        QMenu& recent = *user.window.findChild<QMenu*>("recent");
        emit recent.aboutToShow();
        recent.actions().first()->trigger();
        QCOMPARE(user.text("title"), "exact_fit.cu");
    }

    void tabReachesEveryControlAndEachHasAName() {
        Driver user;
        user.press(user.editor(), Qt::Key_F6);
        QSet<QWidget*> reached;
        while (user.window.focusWidget() != &user.editor() &&
               !reached.contains(user.window.focusWidget())) {
            reached << user.window.focusWidget();
            QTest::keyClick(user.window.focusWidget(), Qt::Key_Tab);
        }
        QStringList missed;
        QStringList nameless;
        for (QWidget* widget : user.window.findChildren<QWidget*>()) {
            if (!widget->isEnabled() || (widget->focusPolicy() & Qt::TabFocus) == 0 ||
                widget->focusProxy() != nullptr || widget == &user.editor()) {
                continue;
            }
            const QString name = widget->metaObject()->className() + (' ' + widget->objectName());
            if (widget->isVisible() && !reached.contains(widget)) {
                missed << name;
            }
            if (widget->isVisible() && !QAccessible::queryAccessibleInterface(widget)
                                            ->text(QAccessible::Name)
                                            .contains(QRegularExpression(R"(\w)"))) {
                nameless << name;
            }
        }
        QCOMPARE(missed.join(", ") + '|' + nameless.join(", "), "|");
    }

    void findSelectsTheNextMatch() {
        Driver user;
        user.press(user.editor(), Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(&user.find("find"), "BLOCK");
        QCOMPARE(user.editor().selectedText(), "block");
        user.press(user.find("find"), Qt::Key_Return);
        user.press(user.find("find"), Qt::Key_Escape);
        QTest::keyClicks(&user.editor(), "grid");
        QVERIFY(user.editor().text().contains("blockIdx.x + gridDim.x"));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::TeachingTest)
#include "teaching_test.moc"
