// Files as people save them, and edits that are never lost.
#include "tests/window/driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDropEvent>
#include <QMessageBox>
#include <QMimeData>
#include <QTemporaryDir>
#include <QWindow>

namespace warplens {
namespace {

class DocumentsTest : public QObject {
    Q_OBJECT

    QString write(const QByteArray& bytes) {
        QFile file(folder.filePath("kernel.cu"));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size()
                   ? file.fileName()
                   : QString();
    }

    static QByteArray read(const QString& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void answerNextQuestion(QMessageBox::StandardButton answer) {
        auto* watch = new QTimer(qApp);
        connect(watch, &QTimer::timeout, watch, [watch, answer] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                watch->stop();
                QTest::mouseClick(box->button(answer), Qt::LeftButton);
            }
        });
        watch->start(1);
    }

    QTemporaryDir folder;

private slots:
    void savingChangesOnlyWhatWasEdited_data() {
        QTest::addColumn<QStringConverter::Encoding>("encoding");
        QTest::addColumn<bool>("marked");
        QTest::newRow("UTF-8") << QStringConverter::Utf8 << false;
        QTest::newRow("UTF-8 with a byte order mark") << QStringConverter::Utf8 << true;
        QTest::newRow("UTF-16") << QStringConverter::Utf16LE << true;
    }

    void savingChangesOnlyWhatWasEdited() {
        QFETCH(QStringConverter::Encoding, encoding);
        QFETCH(bool, marked);
        const auto encode = [&](const QString& text) -> QByteArray {
            return QStringEncoder(encoding, marked ? QStringConverter::Flag::WriteBom
                                                   : QStringConverter::Flag::Default)
                .encode(text);
        };
        const QString source = "// größer\r\n__global__ void count(int* total) "
                               "{\r\n\u00a0\u00a0total[0] += 1;\r\n}\r\n";
        const QString path = write(encode(source));
        Driver user(path);
        QCOMPARE(user.editor().text(), source);
        QCOMPARE(user.editor().litLine(), 3U);

        user.clickCheckBox("atomic");
        user.press(user.editor(), Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(read(path),
                 encode(QString(source).replace("total[0] += 1", "atomicAdd(&total[0], 1)")));
        QVERIFY(!user.workbench().document().isModified());
    }

    void aFileThatIsNoTextIsRefused() {
        const QByteArray latin1 = "// gr\xf6\xdf"
                                  "er\n";
        const QString path = write(latin1);
        Driver user(path, Driver::Start::AtOnce);
        QVERIFY(user.find<QMessageBox>().text().contains("not UTF-8"));
        QVERIFY(user.workbench().document().path.isEmpty());
        QCOMPARE(read(path), latin1);
    }

    void aDroppedFileOpensAndEarlierEditsStay() {
        Driver user;
        user.typeAt(1, 3, " mine");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(Driver::sourcePath("exact_fit.cu"))});
        const QPoint overEditor = user.editor().mapTo(&user.window, QPoint(200, 50));
        QDragEnterEvent enter(overEditor, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop(overEditor, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(user.window.windowHandle(), &enter);
        QApplication::sendEvent(user.window.windowHandle(), &drop);
        user.settle();
        QCOMPARE(user.text("title"), "exact_fit.cu");
        QCOMPARE(user.value("cells", 23), "23");

        user.chooseInMenu("file", "(edited)");
        QVERIFY(user.editor().text().startsWith("// mine"));
    }

    void quittingAsksAboutUnsavedEdits() {
        const QString path = write(read(Driver::sourcePath("exact_fit.cu")));
        Driver user(path);
        user.typeAt(1, 1, "/**/");
        answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!user.window.close());
        QVERIFY(!read(path).startsWith("/**/"));
        answerNextQuestion(QMessageBox::Save);
        QVERIFY(user.window.close());
        QVERIFY(read(path).startsWith("/**/"));
    }

    void revertingAsksFirst() {
        Driver user("exact_fit.cu");
        user.typeAt(1, 1, "/**/");
        answerNextQuestion(QMessageBox::Cancel);
        user.chooseInMenu("file", "Revert");
        QVERIFY(user.editor().text().startsWith("/**/"));
        answerNextQuestion(QMessageBox::Discard);
        user.chooseInMenu("file", "Revert");
        QVERIFY(user.editor().text().startsWith("__global__"));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::DocumentsTest)
#include "documents_test.moc"
