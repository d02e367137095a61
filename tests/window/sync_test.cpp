// The sync options, which are edits of the source, and the order of threads.
#include "tests/window/driver.h"

#include "gui/editor/barrier_margin.h"

namespace warplens {
namespace {

class SyncTest : public QObject {
    Q_OBJECT

    static void sumFirst128Numbers(Driver& user) {
        user.enter("block.x", "128");
        user.enter("grid.x", "1");
        user.choose("fill.in", "0, 1, 2");
        user.choose("order", "Thread by thread");
    }

private slots:
    void aBarrierAddedByMouseMendsTheReduction() {
        Driver user("block_sum.cu");
        sumFirst128Numbers(user);
        QCOMPARE(user.findingKinds(), QStringList{"data-race"});
        QVERIFY(user.value("sum", 0) != "8128");
        const QString before = user.editor().text();

        user.click(user.find<BarrierMargin>(), {7, user.editor().lineRect(9).bottom()});
        QCOMPARE(user.editor().text(9), "        __syncthreads();\n");
        QVERIFY(user.text("verdict").contains("No mistakes"));
        QCOMPARE(user.value("sum", 0), "8128");

        user.press(user.editor(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.editor().text(), before);
        QCOMPARE(user.findingKinds(), QStringList{"data-race"});
    }

    void aBarrierIsAddedFromTheMenuAndUnticked() {
        Driver user("block_sum.cu");
        sumFirst128Numbers(user);
        user.chooseInMenu("addBarrier", "Below line 9");
        QCOMPARE(user.findingKinds(), QStringList());
        const QString mended = user.editor().text();

        user.clickCheckBox("Line 10");
        QCOMPARE(user.findingKinds(), QStringList{"data-race"});
        user.clickCheckBox("Line 10");
        QCOMPARE(user.editor().text(), mended);
        QCOMPARE(user.findingKinds(), QStringList());
    }

    void anAtomicUpdateKeepsEveryCount() {
        Driver user;
        user.openLesson("histogram");
        QVERIFY(user.value("bins", 0) != "6");
        const QString plain = user.editor().text();
        user.clickCheckBox("atomic");
        QVERIFY(user.editor().text().contains("atomicAdd"));
        QCOMPARE(user.findingKinds(), QStringList());
        QCOMPARE(user.value("bins", 0), "6");

        user.press(user.editor(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.editor().text(), plain);
    }

    void aHostWaitIsACheckbox() {
        Driver user("swapped_terms.cu");
        user.clickCheckBox("Line 19: cudaDevice");
        QVERIFY(user.editor().text(18).trimmed().startsWith('/'));
    }

    void theOrderChangesTheResultButNotTheVerdict() {
        Driver user;
        user.openLesson("histogram");
        user.choose("order", "Thread by thread");
        QCOMPARE(user.value("bins", 0), "6");
        QCOMPARE(user.findingKinds(), QStringList{"data-race"});
        QVERIFY(!user.shows("seed"));

        user.choose("order", "Random");
        user.enter("seed", "7");
        QCOMPARE(user.workbench().document().request().seed, 7U);
        QCOMPARE(user.findingKinds(), QStringList{"data-race"});
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::SyncTest)
#include "sync_test.moc"
