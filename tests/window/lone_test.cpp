// A pasted kernel: its guessed set-up, its controls, and its expected values.
#include "tests/window/driver.h"

#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QSpinBox>
#include <QTemporaryDir>

namespace warplens {
namespace {

QString textbook(const QString& name, bool isFixed) {
    QFile file(Driver::sourcePath("../../cases/textbook/" + name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw std::runtime_error("no case is named " + name.toStdString());
    }
    return (isFixed ? "#define FIXED\n" : "") + QString::fromUtf8(file.readAll());
}

QString typed(Driver& user, const QString& name) {
    return user.find<QLineEdit>(name).text();
}

bool isGuess(Driver& user, const QString& name) {
    QWidget& control = user.find(name);
    const QWidget* box = control.findChild<QSpinBox*>();
    return (box != nullptr ? *box : control).property("tone") == "guess";
}

class LoneTest : public QObject {
    Q_OBJECT
private slots:
    void aTextbookKernelJustRunsAndItsTwinShowsItsMistake_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name :
             QDir(Driver::sourcePath("../../cases/textbook")).entryList({"*.cu"})) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void aTextbookKernelJustRunsAndItsTwinShowsItsMistake() {
        const QFETCH(QString, name);
        Driver user({}, Driver::Start::AtOnce);
        user.pasteOverAll(textbook(name, true));
        QVERIFY(user.text("verdict").contains("No mistakes"));
        QVERIFY(!user.scene().picture().accesses.empty());
        const QString twin = textbook(name, false);
        user.pasteOverAll(twin);
        const QString kind = QRegularExpression(R"(// expect: (\S+))").match(twin).captured(1);
        QVERIFY(user.findingKinds().contains(kind));
    }

    void aFindingLeadsToTheGuessThatItDependsOn() {
        Driver user;
        user.pasteOverAll(textbook("vector-add.cu", false));
        QVERIFY(isGuess(user, "scalar.n") && isGuess(user, "grid.x") && isGuess(user, "length.a"));
        QVERIFY(user.text("guess").contains("n = 20"));
        user.enter("block.x", "16");
        QVERIFY(!isGuess(user, "block.x"));
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});

        user.click("offer");
        QVERIFY(QApplication::focusWidget()->objectName().startsWith("length."));
        for (const char* array : {"length.a", "length.b", "length.c"}) {
            user.enter(array, "(n + 15) / 16 * 16");
        }
        QVERIFY(!isGuess(user, "length.a"));
        QCOMPARE(user.findingKinds(), QStringList());
        user.enter("length.a", "m");
        QCOMPARE(user.findingKinds(), QStringList{"usage"});
        user.enter("length.a", " ");
        QCOMPARE(typed(user, "length.a"), "n");
    }

    void contentsAreTypedOrPasted() {
        Driver user;
        user.pasteOverAll(textbook("vector-add.cu", true));
        user.choose("fill.a", "numbers");
        user.find<QPlainTextEdit>("numbers.a").setPlainText("10\t20.5\t30\r\n");
        user.click("useContents");
        QCOMPARE(user.number("scalar.n"), 3);
        user.choose("fill.b", "formula");
        user.enter("formula.b", "i * (");
        QVERIFY(user.text("problem").contains("missing"));
        user.enter("formula.b", "i * i");
        QCOMPARE(user.value("c", 1), "21.5");
        QCOMPARE(user.value("c", 2), "34");
    }

    void anImageGoesInAndComesOut() {
        const QTemporaryDir folder;
        QImage image(24, 10, QImage::Format_RGB32);
        for (int x = 0; x < image.width(); ++x) {
            for (int y = 0; y < image.height(); ++y) {
                image.setPixel(x, y, qRgb(10 * x, 25 * y, 200));
            }
        }
        QVERIFY(image.save(folder.filePath("in.png")));
        Driver user;
        user.pasteOverAll(
            R"(__global__ void red(const uchar3* in, unsigned char* out, int w, int h) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < w && y < h) out[y * w + x] = in[y * w + x].x;
})");
        user.choose("fill.in", "image");
        user.enter("fileNameEdit", folder.filePath("in.png"));
        QCOMPARE(user.number("scalar.w"), 24);
        QCOMPARE(user.number("scalar.h"), 10);
        QCOMPARE(user.value("out", 24 + 5), "50");
        QCOMPARE(user.scene().picture().arrays.at(0).imageChannels, 3U);
        QCOMPARE(user.scene().picture().arrays.at(1).imageChannels, 1U);
    }

    void aFormulaAReferenceAndAPinnedRunFindAWrongResult() {
        const QString right = textbook("vector-add.cu", true);
        const QString wrong = QString(right).replace("b[i]", "b[i / 2 * 2]");
        Driver user;
        user.pasteOverAll(wrong + QString(right).replace("void add", "void plain"));
        QCOMPARE(user.text("valueChecks"), "Values were not checked.");
        user.click("expectValues");
        user.enter("formula.c", "a[i] + b[i]");
        QCOMPARE(user.findingKinds(), QStringList{"wrong-result"});
        QVERIFY(user.text("valueChecks").contains("10 of 20"));
        user.clickCell(user.element("c", 3));
        QCOMPARE(user.text("inspected"), "c[3] = 5, expected 6");
        user.clickCell(user.element("c", 2));
        QCOMPARE(user.text("inspected"), "c[2] = 4");

        user.click("expectValues");
        user.choose("expect.c", "anything");
        user.choose("reference", "plain");
        user.click("checkValues");
        QVERIFY(user.text("valueChecks").contains("differs from plain"));
        user.click("expectValues");
        user.enter("tolerance", "0.6");
        QVERIFY(user.text("valueChecks").contains("agrees with plain"));

        user.pasteOverAll(right);
        user.click("expectValues");
        user.choose("expect.c", "pins this run");
        user.click("checkValues");
        QVERIFY(user.text("valueChecks").contains("agrees with the pinned run"));
        user.typeAt(7, 16, "2 * ");
        QCOMPARE(user.findingKinds(), QStringList{"wrong-result"});
        user.enter("scalar.n", "9");
        QVERIFY(user.text("valueChecks").contains("other inputs"));
    }

    void whyAFormulaIsRefusedComesBeforeOtherFindings() {
        Driver user;
        user.pasteOverAll(textbook("vector-add.cu", false));
        user.click("expectValues");
        user.enter("formula.c", "a[i] + N");
        QCOMPARE(user.findingKinds(), (QStringList{"usage", "out-of-bounds"}));
    }

    void anEditThatBreaksAFormulaLosesNothing() {
        Driver user;
        user.pasteOverAll(textbook("vector-add.cu", true));
        user.enter("length.a", "n + 1");
        user.workbench().type(
            textbook("vector-add.cu", true).replace(" n)", " size)").toStdString());
        user.settle();
        QCOMPARE(user.findingKinds(), QStringList{"usage"});
        QCOMPARE(typed(user, "length.a"), "n + 1");
    }

    void templateParametersAndMissingNamesAreControls() {
        Driver user;
        user.pasteOverAll(R"(template <typename T, bool halves> __global__ void fill(T* out) {
    out[threadIdx.x] = halves ? T(START) / 2 : START;
})");
        QVERIFY(user.text("missingNames").contains("START"));
        user.enter("constant.START", "5");
        QVERIFY(!user.shows("missingNames"));
        user.click(user.find("constant.halves"), {6, 8});
        QCOMPARE(user.value("out", 0), "2.5");
        user.enter("constant.T", "int");
        QCOMPARE(user.value("out", 0), "2");
    }

    void aProgramIsAskedForWhatItLeftBehind() {
        Driver user;
        user.pasteOverAll(R"(__global__ void fill(int* out) { out[threadIdx.x] = 1; }
int main() {
    int* out;
    cudaMalloc(&out, THREADS * sizeof(int));
    fill<<<1, THREADS>>>(out);
    cudaFree(out);
})");
        QVERIFY(user.text("verdict").contains("left behind"));
        user.click("offer");
        QCOMPARE(QApplication::focusWidget()->objectName(), "constant.THREADS");
        user.enter("constant.THREADS", "6");
        QCOMPARE(user.scene().shape(), (Shape{{1}, {6}}));
    }

    void aHugeLaunchIsRunSmall_data() {
        QTest::addColumn<QString>("button");
        QTest::newRow("kernel") << "runSmall";
        QTest::newRow("program") << "runProgramSmall";
    }

    void aHugeLaunchIsRunSmall() {
        const QFETCH(QString, button);
        Driver user("huge_product.cu", Driver::Start::AtOnce);
        Driver::waitUntil([&] { return user.shows("runSmall"); });
        QVERIFY(user.text("estimate").contains("multiply will take about"));
        QCOMPARE(typed(user, "constant.N"), "4096");
        user.click(button);
        QVERIFY(user.text("verdict").contains("No mistakes"));
        QVERIFY(user.scene().shape().threads() <= 4096);
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::LoneTest)
#include "lone_test.moc"
