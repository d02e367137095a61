// A tiled matrix product, which is the fullest picture, on a small screen.
#include "tests/window/stepping.h"

#include "gui/compare/compared_map.h"
#include "gui/inspector/derivation_view.h"

namespace warplens {
namespace {

const MapLayout::Cell& firstCell(Driver& user, const std::string& array) {
    return *user.map().mapLayout().find(user.element(array, 0));
}

class TilesTest : public QObject {
    Q_OBJECT
private slots:
    void aRaceShowsTheValuesOfItsRound() {
        Driver user("tiled_product.cu");
        user.choose("order", "Thread by thread");
        QCOMPARE(user.editor().lineNotes().at(10), "t = 1");
        user.click("otherThread");
        QCOMPARE(user.editor().lineNotes().at(10), "t = 0");
    }

    void aRacesStepIsInSightAndNothingOverlaps() {
        Driver user("tiled_product.cu");
        user.click("findingMoment");
        auto& list = user.find<QTreeWidget>("accesses");
        const QRect row = list.visualItemRect(list.currentItem());
        QVERIFY(list.viewport()->visibleRegion().boundingRect().contains(row));
        user.press(user.editor(), Qt::Key_F7);
        const QRect arithmetic = user.find<DerivationView>().geometry();
        QVERIFY(!arithmetic.intersects(user.find("variables").geometry()));
        QVERIFY(!arithmetic.intersects(list.geometry()));
    }

    void twinArraysMatch() {
        Driver user("tiled_product.cu");
        QCOMPARE(firstCell(user, "A").rect.size(), firstCell(user, "B").rect.size());
        QCOMPARE(firstCell(user, "As").rect.size(), firstCell(user, "Bs").rect.size());
    }

    void presentedTilesAndThreadsKeepTheirNumbers() {
        Driver user("tiled_product.cu");
        user.clickCell(Driver::thread(10));
        user.press(user.editor(), Qt::Key_F11);
        user.window.resize(1366, 768);
        user.settle();
        const int room = firstCell(user, "As").characters;
        const int threadRoom = user.map().mapLayout().find(Driver::thread(10))->characters;
        const QString name = cellText(user.scene(), Driver::thread(10), threadRoom);
        user.press(user.editor(), Qt::Key_F11);
        QVERIFY(room >= 2);
        QCOMPARE(name, "2,2");
    }

    void aMatrixThatDiffersGetsTheComparisonsRoom() {
        Driver user("tiled_product.cu");
        const CellId first = user.element("C", 0);
        openPage(user, "Compare");
        user.click("pin");
        user.choose("order", "Thread by thread");
        const auto& map = user.find<ComparedMap>("shownMap");
        QVERIFY(map.rectOf(first).height() >= 12);
        QVERIFY(user.shows("compareKey"));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::TilesTest)
#include "tiles_test.moc"
