// Seeing a mistake: the map, the findings, the inspector and the plots share one selection.
#include "tests/window/driver.h"

#include "gui/inspector/derivation_view.h"
#include "gui/map/legend.h"

#include <QComboBox>
#include <QPlainTextEdit>
#include <QTreeWidget>
#include <qcustomplot.h>

namespace warplens {
namespace {

class MapTest : public QObject {
    Q_OBJECT
private slots:
    void theLaunchWithTheMistakeIsShown() {
        Driver user("swapped_terms.cu");
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});
        QCOMPARE(user.find<QComboBox>("launch").currentIndex(), 1);
        QCOMPARE(user.editor().litLine(), 10U);
        QCOMPARE(user.look(user.element("marks", 2)), Look::Written);
        QCOMPARE(user.look(user.element("marks", 3)), Look::NeverWritten);
        QCOMPARE(user.look(user.element("marks", 14)), Look::Outside);
        QCOMPARE(user.look(Driver::thread(3)), Look::StrayThread);
        QVERIFY(user.find<Legend>().looks().contains(Look::Outside));
        QVERIFY(!user.find<Legend>().looks().contains(Look::Race));

        user.choose("launch", "clear");
        QCOMPARE(user.scene().drawnThreads(), 16U);
        QCOMPARE(user.look(Driver::thread(12)), Look::IdleThread);
    }

    void mendingTheIndexClearsTheFinding() {
        Driver user("swapped_terms.cu");
        user.editor().setSelection(8, 23, 8, 37);
        QTest::keyClicks(&user.editor(), "* blockDim.x +");
        user.settle();
        QVERIFY(user.text("verdict").contains("No mistakes"));
        QCOMPARE(user.value("marks", 11), "11");
    }

    void aThreadLightsItsElementAndShowsItsIndex() {
        Driver user("swapped_terms.cu");
        user.clickCell(Driver::thread(6));
        QCOMPARE(user.text("inspected"), "Thread 2 of block 1");
        QCOMPARE(user.map().highlight().cells,
                 (std::set{Driver::thread(6), user.element("marks", 9)}));

        auto& view = user.find<DerivationView>();
        const auto pieces = view.pieces(view.width());
        const auto under = [&](const QString& term) {
            const auto over = std::ranges::find(pieces, term, &DerivationView::Piece::text);
            return over != pieces.end() &&
                           std::next(over)->rect == over->rect.translated(0, over->rect.height())
                       ? std::next(over)->text
                       : QString();
        };
        QCOMPARE(under("blockIdx.x"), "1");
        QCOMPARE(under("blockDim.x"), "4");
        QCOMPARE(under("threadIdx.x"), "2");
        QCOMPARE(pieces.back().text, "= 9");

        user.press(user.map(), Qt::Key_Left);
        QVERIFY(user.isLit(user.element("marks", 5)));
    }

    void anElementLightsItsThreads() {
        Driver user;
        QCOMPARE(user.look(user.element("out", 8)), Look::Race);
        user.clickCell(user.element("out", 8));
        QCOMPARE(user.map().highlight().cells,
                 (std::set{Driver::thread(2), Driver::thread(17), user.element("out", 8)}));
        // Its value at the start, and each thread's read and write.
        QCOMPARE(user.find<QTreeWidget>("accesses").topLevelItemCount(), 5);
    }

    void aFindingSelectsItsLineThreadsAndElements() {
        Driver user("swapped_terms.cu");
        user.press(user.map(), Qt::Key_Escape);
        QVERIFY(user.map().highlight().cells.empty());
        QCOMPARE(user.editor().litLine(), 0U);

        user.click("out-of-bounds");
        QCOMPARE(user.editor().litLine(), 10U);
        QVERIFY(user.isLit(Driver::thread(3)));
        QVERIFY(user.isLit(user.element("marks", 12)));
    }

    void theTabFollowsTheResultUntilOneIsPicked() {
        Driver user;
        QVERIFY(user.shows("inspected"));
        user.click("fixed");
        QVERIFY(user.shows("indexPlot"));
        user.clickTab(2);
        user.enter("grid.x", "6");
        QVERIFY(user.shows("valuePlot"));
    }

    void aVariableCalledIndexHasItsValueBesideItsLine() {
        Driver user;
        user.pasteOverAll("__global__ void mark(int* flags) {\n"
                          "    int index = blockIdx.x * blockDim.x + threadIdx.x;\n"
                          "    flags[index] = 1;\n}\n");
        user.clickCell(Driver::thread(3));
        QCOMPARE(user.editor().lineNotes(), (std::map<uint32_t, QString>{{2, "index = 3"}}));
    }

    void notesStartFolded() {
        Driver user;
        user.click("fixed");
        user.enter("grid.x", "4");
        QVERIFY(!user.shows("untouched-elements"));
        user.click("notes");
        QVERIFY(user.shows("untouched-elements"));
    }

    void plotsSelectWhatIsClicked() {
        Driver user("swapped_terms.cu");
        const auto clickPoint = [&](const QString& name, double x, double y) {
            auto& plot = user.find<QCustomPlot>(name);
            user.click(plot,
                       QPointF(plot.xAxis->coordToPixel(x), plot.yAxis->coordToPixel(y)).toPoint());
        };
        user.clickTab(1);
        clickPoint("indexPlot", 6, 9);
        QVERIFY(user.isLit(Driver::thread(6)));
        user.clickTab(2);
        clickPoint("valuePlot", 5, 5);
        QVERIFY(user.isLit(user.element("marks", 5)));
        user.clickTab(3);
        QCOMPARE(user.find<QPlainTextEdit>().toPlainText(), "<b>numbered</b> 12\n");
    }

    void farAccessesHaveCellsOfTheirOwn() {
        Driver user("kernels.cu");
        user.choose("kernel", "leap");
        user.enter("block.x", "4");
        user.enter("grid.x", "1");
        user.enter("length.out", "8");
        QCOMPARE(user.look(user.element("out", 3'000'000)), Look::Outside);
        QCOMPARE(user.map().mapLayout().cells.size(), 4U + 8U + 3U);
    }

    void thousandsOfThreadsFitAndMoreArePaged() {
        Driver user;
        user.click("fixed");
        user.enter("block.x", "256");
        user.enter("grid.x", "16");
        user.enter("scalar.n", "4096");
        QCOMPARE(user.map().mapLayout().cells.size(), 3U * 4096U);
        QCOMPARE(user.map().mapLayout().size, user.map().viewport()->size());
        user.clickCell(Driver::thread(3000));
        QVERIFY(user.isLit(user.element("out", 3000)));

        const int before = user.map().mapLayout().smallestCell;
        user.click("zoomIn");
        QVERIFY(user.map().mapLayout().smallestCell > before);

        user.enter("grid.x", "64");
        user.click("nextBlocks");
        QVERIFY(user.scene().picture().blocks.front() >= 16);
    }

    void a2dLaunchIsDrawnAsMatrices() {
        Driver user;
        user.openLesson("Rows");
        QVERIFY(user.shows("block.y"));
        QVERIFY(!user.shows("block.z"));
        const QRect first = user.map().reveal(user.element("image", 0));
        const QRect below = user.map().reveal(user.element("image", 8));
        QCOMPARE(below.left(), first.left());
        QVERIFY(below.top() > first.bottom());

        const auto& derivation = user.find<DerivationView>();
        QVERIFY(derivation.pieces(derivation.width()).back().rect.bottom() < derivation.height());
    }

    void longAxesKeepTheirEndsAndWhatIsTouched() {
        using Positions = std::vector<int64_t>;
        QCOMPARE(visiblePositions(3, {-1, 1, 3, 90}, {}, 8),
                 (Positions{-1, 0, 1, 2, 3, gapEntry, 90}));
        QCOMPARE(visiblePositions(100, {50, 52}, {}, 8),
                 (Positions{0, gapEntry, 50, 51, 52, gapEntry, 99}));
        QCOMPARE(visiblePositions(100, {10, 20, 30, 40}, {30}, 2),
                 (Positions{0, gapEntry, 10, gapEntry, 30, gapEntry, 40, gapEntry, 99}));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::MapTest)
#include "map_test.moc"
