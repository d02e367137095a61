// Runs that go wrong: code that does not compile or never ends, and an engine that is gone.
#include "tests/window/driver.h"

#include <QLabel>
#include <QProcess>
#include <csignal>

namespace warplens {
namespace {

class RunningTest : public QObject {
    Q_OBJECT
private slots:
    void aCompileErrorIsMarkedAndDimsTheLastPicture() {
        Driver user("exact_fit.cu");
        const Scene* good = &user.scene();
        user.typeAt(3, 17, "x");
        QCOMPARE(user.findingKinds(), QStringList{"compile-error"});
        QVERIFY(user.editor().annotation(2).contains("ix"));
        QCOMPARE(&user.scene(), good);
        QVERIFY(user.map().isDimmed());

        user.press(user.editor(), Qt::Key_Backspace);
        QVERIFY(!user.map().isDimmed());
        QVERIFY(user.editor().annotation(2).isEmpty());
    }

    void anotherDocumentsPictureNeverStays() {
        Driver user;
        user.pasteOverAll("#error <b>unfinished</b>\n");
        QVERIFY(user.map().shownScene() == nullptr);
        const auto labels = user.find("compile-error").findChildren<QLabel*>();
        QVERIFY(std::ranges::any_of(labels, [](const QLabel* label) {
            return label->text().contains("<b>") && label->textFormat() == Qt::PlainText;
        }));
    }

    void anEndlessProgramCanBeStopped() {
        Driver user("endless.cu", Driver::Start::AtOnce);
        Driver::waitUntil([&] { return user.workbench().result().output == "started\n"; });
        user.click("stop");
        QVERIFY(user.text("verdict").contains("incomplete"));
        QVERIFY(!user.shows("stop"));
    }

    void anEngineThatDiesIsRestarted() {
        Driver user;
        const qint64 engine = user.workbench().findChild<QProcess*>()->processId();
        QVERIFY(engine > 0);
        kill(static_cast<pid_t>(engine), SIGKILL);
        Driver::waitUntil([&] { return user.shows("reason"); });
        user.enter("grid.x", "3");
        QCOMPARE(user.scene().drawnThreads(), 12U);
        QVERIFY(!user.map().isDimmed());
    }

    void aMissingEngineIsNamed() {
        const QString path = Driver::sourcePath("no-engine");
        MainWindow window(path);
        QTRY_VERIFY(window.findChild<QLabel*>("reason")->text().contains(path));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::RunningTest)
#include "running_test.moc"
