// A block's arrays round by round, and what is marked in them.
#include "tests/window/stepping.h"

#include "gui/rounds/rounds_view.h"

namespace warplens {
namespace {

/// As "part[3]", once for each element.
QStringList troubled(const RoundsView& view, CellTrouble wanted) {
    QStringList names;
    for (const auto& [cell, trouble] : view.troubles()) {
        const RoundRow& row = view.rounds()->rows[cell.first];
        if (trouble == wanted) {
            names << QString("%1[%2]").arg(row.name.c_str()).arg(row.cells[cell.second].index);
        }
    }
    names.removeDuplicates();
    return names;
}

class RoundsTest : public QObject {
    Q_OBJECT
private slots:
    void roundsDrawTheTreeOfAReduction() {
        Driver user;
        user.pasteOverAll(summing("__syncthreads();"));
        openPage(user, "Rounds");
        auto& view = user.find<RoundsView>();
        QStringList rows;
        for (const RoundRow& row : view.rounds()->rows) {
            rows << QString("%1 %2 %3 %4")
                        .arg(row.name.c_str(), row.counters.c_str())
                        .arg(std::ranges::count(row.cells, true, &RoundCell::written))
                        .arg(row.barrierLine)
                        .simplified();
        }
        QCOMPARE(rows, (QStringList{"in 0 0", "part 64 5", "part half = 32 32 9",
                                    "part half = 16 16 9", "part half = 8 8 9", "part half = 4 4 9",
                                    "part half = 2 2 9", "part half = 1 1 9", "out 1 0"}));
        QVERIFY(view.troubles().empty() && !view.isTangled());
        user.click(*view.viewport(), view.rectOf({2, 3}).center().toPoint());
        QCOMPARE(view.litCells(),
                 (std::set<RoundsView::Cell>{{0, 3}, {0, 35}, {1, 3}, {1, 35}, {2, 3}}));
        QCOMPARE(user.text("inspected"), "Thread 3 of block 0");
        QTest::mouseDClick(view.viewport(), Qt::LeftButton, {},
                           view.rectOf({2, 3}).center().toPoint());
        user.settle();
        QCOMPARE(user.editor().stepLine(), 8U);
    }

    void roundsWithoutTheirBarrierAreMarked() {
        Driver user;
        user.pasteOverAll(summing(""));
        openPage(user, "Rounds");
        QCOMPARE(user.find<RoundsView>().rounds()->rows.size(), 9U);
        QVERIFY(user.text("roundsHeading").contains("No barrier guards"));
        user.choose("order", "Thread by thread");
        QCOMPARE(user.find<RoundsView>().rounds()->rows.size(), 9U);
        QVERIFY(user.text("roundsHeading").contains("too early"));
    }

    void mistakesAreMarked_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<CellTrouble>("trouble");
        QTest::addColumn<QStringList>("elements");
        QTest::addColumn<QString>("told");
        QTest::newRow("a reduction of three")
            << launching(
                   "1, 3",
                   "__shared__ int s[3];\nint t = threadIdx.x;\ns[t] = in[t];\nfor (int d = 1; d < "
                   "3; d *= 2) {\n__syncthreads();\nif (t % (2 * d) == 0) s[t] += s[t + d];\n}")
            << CellTrouble::Outside << QStringList{"s[3]"} << "outside the array";
        QTest::newRow("a stencil's edge")
            << launching("1, 4", "int t = threadIdx.x;\nout[t] = in[t - 1] + in[t];")
            << CellTrouble::Outside << QStringList{"in[-1]"} << "outside the array";
        QTest::newRow("counters that start unset")
            << launching("1, 4", "__shared__ int s[2];\natomicAdd(&s[threadIdx.x % 2], "
                                 "1);\n__syncthreads();\nout[threadIdx.x] = s[0];")
            << CellTrouble::Unset << QStringList{"s[0]", "s[1]"} << "nothing has set";
        QTest::newRow("a barrier meant for the grid")
            << launching("2, 1", "int b = blockIdx.x;\nout[b] = in[b];\n__syncthreads();\nif (b == "
                                 "0) out[0] += out[1];")
            << CellTrouble::OtherBlock << QStringList{"out[1]"} << "Another block";
        QTest::newRow("a tile that is loaded again too soon")
            << launching("1, 2", "__shared__ int s[2];\nint t = threadIdx.x, sum = 0;\nfor (int i "
                                 "= 0; i < 2; ++i) {\ns[t] = in[2 * i + t];\n__syncthreads();\nsum "
                                 "+= s[1 - t];\n}\nout[t] = sum;")
            << CellTrouble::Race << QStringList{"s[0]", "s[1]"} << "race";
    }

    void mistakesAreMarked() {
        const QFETCH(QString, source);
        const QFETCH(CellTrouble, trouble);
        const QFETCH(QStringList, elements);
        const QFETCH(QString, told);
        Driver user;
        user.pasteOverAll(source);
        openPage(user, "Rounds");
        QCOMPARE(troubled(user.find<RoundsView>(), trouble), elements);
        QVERIFY(user.text("roundsHeading").contains(told));
    }

    void aTangleThinsToOneCell() {
        Driver user;
        user.pasteOverAll(launching("1, 32", "int sum = 0;\nfor (int i = 0; i < 9; ++i) sum += "
                                             "in[threadIdx.x + i];\nout[threadIdx.x] = sum;"));
        user.clickCell(Driver::thread(5));
        openPage(user, "Rounds");
        auto& view = user.find<RoundsView>();
        QVERIFY(view.isTangled());
        QCOMPARE(view.litCells().size(), 10U);
        QVERIFY(view.litCells().contains({1, 5}));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::RoundsTest)
#include "rounds_test.moc"
