// One thread's variables and indices, and one element's history and origins.
#include "tests/window/stepping.h"

#include "gui/inspector/derivation_view.h"

namespace warplens {
namespace {

QPoint rowPoint(QTreeWidget& tree, int row) {
    tree.scrollToItem(tree.topLevelItem(row));
    return tree.visualItemRect(tree.topLevelItem(row)).center();
}

class InspectorTest : public QObject {
    Q_OBJECT
private slots:
    void aRaceListsItsTwoThreads() {
        Driver user;
        user.pasteOverAll(launching("1, 5", "out[0] += 1;"));
        auto& list = user.find<QTreeWidget>("accesses");
        QCOMPARE(column(list, 2), (QStringList{"0", "reads 0", "reads 0", "writes 1", "writes 1"}));
        user.click("allThreads");
        QCOMPARE(list.topLevelItemCount(), 11);
    }

    void aThreadShowsItsVariablesAtTheStep() {
        Driver user;
        user.pasteOverAll(launching("1, 4", "float total = 0.5f;\n"
                                            "for (int k = 0; k < 3; ++k) {\n"
                                            "    int at = threadIdx.x * 10 + k;\n"
                                            "    total += in[at];\n"
                                            "}\n"
                                            "out[threadIdx.x] = total;"));
        user.clickCell(Driver::thread(2));
        auto& list = user.find<QTreeWidget>("accesses");
        user.click(*list.viewport(), rowPoint(list, 1));
        QCOMPARE(user.editor().lineNotes().at(3), "k = 1");
        QCOMPARE(user.editor().lineNotes().at(4), "at = 21");

        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, rowPoint(list, 1));
        user.settle();
        QCOMPARE(user.editor().stepLine(), 5U);
        QCOMPARE(user.text("variables").simplified(), "total = 43.5, k = 1, at = 21");
        user.choose("stride", "thread");
        user.click("stepForward");
        QCOMPARE(user.text("variables").simplified(), "total = 43.5, k = 2");
        user.click("stepForward");
        auto& view = user.find<DerivationView>();
        QCOMPARE(view.pieces(view.width()).back().text, "= 22");
    }

    void anIndexLeadsThroughItsPointer_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("numbers");
        QTest::newRow("a row")
            << "const int* row = in + threadIdx.x * 10;\nout[0] = row[threadIdx.x + 1];"
            << "= in + 2 * 10 = &in[20] = 2 + 1 = 3";
        QTest::newRow("an address")
            << "const int* row = &in[threadIdx.x * 10];\nout[0] = row[threadIdx.x + 1];"
            << "= & in [ 2 * 10 ] = &in[20] = 2 + 1 = 3";
        QTest::newRow("a parameter that is moved")
            << "in += threadIdx.x * 10;\nout[0] = in[threadIdx.x + 1];"
            << "= in + 2 * 10 = &in[20] = 2 + 1 = 3";
    }

    void anIndexLeadsThroughItsPointer() {
        const QFETCH(QString, body);
        const QFETCH(QString, numbers);
        Driver user;
        user.pasteOverAll(launching("1, 4", body));
        user.clickCell(Driver::thread(2));
        auto& list = user.find<QTreeWidget>("accesses");
        user.click(*list.viewport(), rowPoint(list, 0));
        QCOMPARE(list.currentItem()->text(1), "reads in[23]");
        QStringList filledIn;
        for (const auto& piece : user.find<DerivationView>().pieces(1000)) {
            if (piece.ink != DerivationView::Ink::Source) {
                filledIn << piece.text;
            }
        }
        QCOMPARE(filledIn.join(' '), numbers);
        QVERIFY(user.editor().lineNotes().at(2).endsWith(" = &in[20]"));
    }

    void aFunctionSaysWhereItsPointerPoints() {
        Driver user;
        user.pasteOverAll(
            launching("1, 1", "out[0] = after(in + 19998, 1);",
                      "__device__ int after(const int* p, int k) { return p[k + 1]; }\n"));
        const auto pieces = user.find<DerivationView>().pieces(1000);
        QCOMPARE(pieces.at(1).text, "= &in[19998]");
        QCOMPARE(pieces.back().text, "= 2");
    }

    void aThreadThatFaultsIsNotIdle() {
        Driver user;
        user.pasteOverAll(launching("1, 4", "int* none = nullptr;\nnone[threadIdx.x + 1] = 1;"));
        QCOMPARE(user.look(Driver::thread(0)), Look::StrayThread);
        QVERIFY(user.look(Driver::thread(1)) != Look::IdleThread);
        QCOMPARE(column(user.find<QTreeWidget>("accesses"), 2), QStringList{"stops the launch"});
    }

    void anElementListsAllBlocksInOrder() {
        Driver user;
        user.pasteOverAll(launching("600, 32", "if (threadIdx.x == 0) atomicAdd(out, 2);"));
        user.clickCell(user.element("out", 0));
        auto& list = user.find<QTreeWidget>("accesses");
        QCOMPARE(column(list, 2).mid(0, 3), (QStringList{"0", "updates to 2", "updates to 4"}));
        user.click("laterAccesses");
        QCOMPARE(column(list, 1).last(), "thread 0 of block 599");
        QCOMPARE(column(list, 2).last(), "updates to 1200");
    }

    void aValueLeadsBackToItsInputs_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("told");
        QTest::newRow("shared memory")
            << summing("__syncthreads();") << "out[1] = 6112 is made from 64 elements of in.";
        QTest::newRow("conditions, where nothing else goes in")
            << launching("1, 2", "if (in[3] > 0 && in[threadIdx.x] > 1) out[threadIdx.x] = 7;")
            << "out[1] = 7 is made from 2 elements of in.";
        QTest::newRow("both sides of an or")
            << launching("1, 2", "int a = in[3], b = in[4];\nout[threadIdx.x] = a == 1 || b == 1;")
            << "out[1] = 0 is made from 2 elements of in.";
        QTest::newRow("shuffles") << launching(
                                         "1, 32",
                                         "int v = in[threadIdx.x];\nfor (int d = 2; d > 0; d /= 2) "
                                         "v += __shfl_down_sync(~0u, v, d);\nout[threadIdx.x] = v;")
                                  << "out[1] = 14 is made from 4 elements of in.";
        QTest::newRow("an index is no ingredient, a local array and a call are")
            << launching("1, 2",
                         "int own[2] = {in[in[4]], in[9]};\nout[threadIdx.x] = "
                         "down(own[threadIdx.x], in[1]);",
                         "__device__ int down(int v, int n) { return n == 0 ? v : 2 * down(v, n - "
                         "1); }\n")
            << "out[1] = 40 is made from 1 element of in.";
    }

    void aValueLeadsBackToItsInputs() {
        const QFETCH(QString, source);
        const QFETCH(QString, told);
        Driver user;
        user.pasteOverAll(source);
        user.clickCell(user.element("out", 1));
        user.click("followBack");
        QCOMPARE(user.text("originsHeading"), told);
        QVERIFY(user.find<QTreeWidget>("originsTree").topLevelItem(0)->childCount() > 0);
        user.click("lightInputs");
        const ElementRef input = user.workbench().focus().elements.back();
        QVERIFY(user.isLit(user.element("in", input.index)));
    }

    void aValueLeadsBackOutsideItsArray() {
        Driver user;
        user.pasteOverAll(launching("1, 2", "out[threadIdx.x] = in[19999 + threadIdx.x];"));
        user.clickCell(user.element("out", 1));
        user.click("followBack");
        const QTreeWidgetItem* source =
            user.find<QTreeWidget>("originsTree").topLevelItem(0)->child(0);
        QVERIFY(source != nullptr);
        QCOMPARE(source->text(0), "in[20000] = ?");
        QCOMPARE(source->text(1), "outside the array");
    }

    void aFindingsStepShowsTheAccessThatWentWrong() {
        Driver user;
        user.pasteOverAll(launching("1, 1", "int far = 20000;\nout[0] = in[far + 1] + in[0];"));
        user.click("findingMoment");
        QCOMPARE(user.find<QTreeWidget>("accesses").currentItem()->text(1), "reads in[20001]");
    }

    void aLongHistoryOpensAtItsRace() {
        Driver user;
        user.pasteOverAll(launching(
            "1, 2", "__shared__ int s[2][3];\nfor (int i = 0; i < 30; ++i) {\nif (threadIdx.x == "
                    "0) s[1][2] = i;\n__syncthreads();\n}\ns[1][2] = threadIdx.x;"));
        auto& list = user.find<QTreeWidget>("accesses");
        QVERIFY(list.topLevelItemCount() > 30);
        QVERIFY(list.viewport()->rect().intersects(
            list.visualItemRect(list.topLevelItem(list.topLevelItemCount() - 1))));
        user.click("allThreads");
        QVERIFY(user.text("inspected").startsWith("s[1][2] = "));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::InspectorTest)
#include "inspector_test.moc"
