// The first view, and every example's mistake and fix.
#include "tests/window/driver.h"

#include "gui/theme/theme.h"

namespace warplens {
namespace {

class ExamplesTest : public QObject {
    Q_OBJECT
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

    void mistakeShowsItsKindAndFixedNothing_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("kind");
        const std::vector<Example> examples = loadExamples();
        QCOMPARE(examples.size(), 8U);
        for (const Example& example : examples) {
            QTest::newRow(qPrintable(example.name))
                << example.title << QString::fromStdString(example.finding);
        }
    }

    void mistakeShowsItsKindAndFixedNothing() {
        QFETCH(QString, title);
        QFETCH(QString, kind);
        Driver user;
        user.chooseInMenu("examples", title);
        QCOMPARE(user.text("title"), title);
        QStringList kinds = user.findingKinds();
        kinds.removeDuplicates();
        QCOMPARE(kinds, QStringList{kind});
        QVERIFY(!user.map().highlight().links.empty());

        user.click("fixed");
        QVERIFY(user.text("verdict").contains("No mistakes in this run"));
        QVERIFY(user.workbench().result().report->findings.empty());
        QVERIFY(user.scene().drawnThreads() > 0);
    }

    void theSizesInAHintHideItsMistake_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QStringList>("entries");
        QTest::newRow("swapped-terms") << "swapped" << QStringList{"grid.x=4"};
        QTest::newRow("missing-guard") << "No guard" << QStringList{"scalar.n=24"};
        QTest::newRow("forgotten-block") << "forgotten" << QStringList{"grid.x=1", "block.x=18"};
        QTest::newRow("row-length") << "Rows" << QStringList{"scalar.height=8", "grid.y=3"};
    }

    void theSizesInAHintHideItsMistake() {
        QFETCH(QString, title);
        QFETCH(QStringList, entries);
        Driver user;
        user.chooseInMenu("examples", title);
        QVERIFY(user.text("teaching").contains("hides"));
        for (const QString& entry : entries) {
            user.enter(entry.section('=', 0, 0), entry.section('=', 1));
        }
        QVERIFY(user.text("verdict").contains("No mistakes"));
    }

    void theReductionsHintBringsOutAWrongSum() {
        Driver user;
        user.chooseInMenu("examples", "reduction");
        QCOMPARE(user.value("sum", 0), "120");
        user.choose("order", "Thread by thread");
        QVERIFY(user.value("sum", 0) != "120");
        user.click("fixed");
        QCOMPARE(user.value("sum", 0), "120");
    }

    void editsOutlastALookAtTheFix() {
        Driver user;
        user.typeAt(1, 3, " mine");
        user.click("fixed");
        QVERIFY(!user.editor().text().contains("mine"));
        user.click("mistake");
        QVERIFY(user.editor().text().startsWith("// mine"));
    }

    void aPastedProgramDropsTheExamplesSettings() {
        Driver user;
        user.pasteOverAll("__global__ void mark(int* flags) { flags[blockIdx.x * blockDim.x + "
                          "threadIdx.x] = 1; }");
        QVERIFY(!user.shows("fixed"));
        QVERIFY(!user.workbench().document().settings.hasSizes());
        QVERIFY(user.workbench().document().settings.arrays.empty());
        QCOMPARE(user.findingKinds(), QStringList());
        QCOMPARE(user.value("flags", 0), "1");
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::ExamplesTest)
#include "examples_test.moc"
