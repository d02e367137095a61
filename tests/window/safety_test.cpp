// The sandbox as the window shows it, and text that outlasts a window.
#include "gui/state/recovery.h"
#include "gui/window/recovery_strip.h"
#include "tests/window/driver.h"

#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QTemporaryDir>

namespace warplens {
namespace {

QString write(const QString& path, const QByteArray& bytes) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() ? path : QString();
}

QByteArray read(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

template <typename Dialog> void onNext(const std::function<void(Dialog&)>& answer) {
    auto* watch = new QTimer(qApp);
    QObject::connect(watch, &QTimer::timeout, watch, [watch, answer] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            watch->stop();
            answer(*dialog);
        }
    });
    watch->start(1);
}

QStringList copiesIn(const QDir& folder) {
    return folder.entryList({"*.json"}, QDir::Files);
}

void keepUnsavedText(Driver& user, const QDir& folder) {
    user.window.findChild<RecoveryStrip*>()->start(folder.path());
    user.settle();
}

class SafetyTest : public QObject {
    Q_OBJECT
private slots:
    void aRefusedFileCanBeAllowed() {
        const QTemporaryDir root;
        write(root.filePath("data/<b>.txt"), "7");
        Driver user(write(root.filePath("own/a.cu"), R"(#include <cstdio>
            int main() { if (FILE* f = fopen("../data/<b>.txt", "r")) putchar(getc(f)); })"));
        QCOMPARE(user.findingKinds(), QStringList{"sandbox"});
        QVERIFY(user.text("sandboxNotice").contains("data/<b>.txt"));
        user.click("sandboxNoticeAction");
        QCOMPARE(user.workbench().result().output, "7");
        QVERIFY(!user.shows("sandboxNotice"));
    }

    void writtenFilesCanBeKept() {
        const QTemporaryDir root;
        Driver user(write(root.filePath("a.cu"), R"(#include <cstdio>
            int main() { fputs("picture", fopen("out.ppm", "w")); })"));
        QVERIFY(!QFile::exists(root.filePath("out.ppm")));
        onNext<QFileDialog>([](QDialog& dialog) { dialog.accept(); });
        user.click("sandboxNoticeAction");
        QCOMPARE(read(root.filePath("out.ppm")), "picture");
    }

    void runningUnconfinedShowsUntilItIsUndone() {
        Driver user;
        user.pasteOverAll("#include <cstdlib>\nint main() { return system(\"exit 0\"); }");
        QCOMPARE(user.findingKinds(), QStringList{"sandbox"});
        user.workbench().useComputer({.isConfining = false});
        user.settle();
        QCOMPARE(user.findingKinds(), QStringList{});
        QVERIFY(user.text("sandboxNotice").contains("all your rights"));
        user.click("sandboxNoticeAction");
        QCOMPARE(user.findingKinds(), QStringList{"sandbox"});
    }

    void unsavedTextComesBackOnceItsWindowIsGone() {
        const QTemporaryDir root;
        const QDir state(root.filePath("state"));
        const QString path = write(root.filePath("a.cu"), "\xef\xbb\xbf// größer\r\n");
        QByteArray copy;
        {
            Driver first(path);
            keepUnsavedText(first, state);
            first.typeAt(1, 1, "//");
            Driver::waitUntil([&] {
                copy = read(state.filePath(copiesIn(state).value(0)));
                return copy.contains("//// ");
            });
            Driver second;
            keepUnsavedText(second, state);
            QVERIFY(!second.shows("recoveryNotice"));
        }
        QCOMPARE(copiesIn(state), QStringList{});

        // As a window that was killed leaves it, beside one that a full disk cut short.
        write(state.filePath("killed.json"), copy);
        write(state.filePath("damaged.json"), copy.left(copy.size() / 2));
        Driver next(path);
        keepUnsavedText(next, state);
        QVERIFY(next.text("recoveryNotice").contains("a.cu"));
        QVERIFY(!state.exists("killed.json") && state.exists("damaged.json"));
        next.press(next.editor(), Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(read(path), "\xef\xbb\xbf//// größer\r\n");
    }

    void aCopyThatCannotBeWrittenIsTold() {
        const QTemporaryDir root;
        Driver user;
        keepUnsavedText(user, write(root.filePath("a file"), "") + "/state");
        user.typeAt(1, 1, "//");
        Driver::waitUntil([&] { return user.shows("recoveryNotice"); });
        QVERIFY(user.text("recoveryNotice").contains("cannot be written"));
    }

    void savingAsksBeforeItReplacesAnothersChanges() {
        const QTemporaryDir root;
        const QString path = write(root.filePath("a.cu"), "// first\n");
        Driver user(path);
        user.typeAt(1, 1, "//");
        write(path, "// second\n");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Save}) {
            QCOMPARE(read(path), "// second\n");
            onNext<QMessageBox>([answer](QMessageBox& box) { box.button(answer)->click(); });
            user.chooseInMenu("file", "Save");
        }
        QCOMPARE(read(path), "//// first\n");
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::SafetyTest)
#include "safety_test.moc"
