// Arrays of any shape and any length: on the map, and whole on a page of their own.
#include "tests/window/driver.h"

#include "engine/model/block_pages.h"
#include "engine/model/stretches.h"
#include "gui/arrays/array_view.h"
#include "gui/map/legend.h"
#include "gui/theme/theme.h"

#include <QApplication>
#include <QSpinBox>
#include <QTabBar>
#include <QTabWidget>

namespace warplens {
namespace {

constexpr int64_t firstRace = 5'000'000;
constexpr int64_t secondRace = 12'345'678;
constexpr int64_t overrun = (1 << 24) + 2;

QRect rectOf(Driver& user, const std::string& array, int64_t index) {
    return user.map().reveal(user.element(array, index));
}

ArrayView& openWholeArrays(Driver& user) {
    QTabBar& tabs = *user.find<QTabWidget>("stage").tabBar();
    user.click(tabs, tabs.tabRect(1).center());
    return user.find<ArrayView>();
}

void rest(Driver& user, const ArrayView& view) {
    Driver::waitUntil([&] { return !view.isMoving(); });
    user.settle();
}

QPoint pointOf(const ArrayView& view, int64_t index) {
    return view.camera().toScreen(view.shownImage()->sheet().cellOf(index).center()).toPoint();
}

/// Something has the colour of a mistake within a few pixels of the point.
bool showsMistakeAt(QWidget& view, QPoint point) {
    const QImage spot = view.grab({point - QPoint(5, 5), QSize(11, 11)}).toImage();
    for (int at = 0; at < spot.width() * spot.height(); ++at) {
        const QColor colour = spot.pixelColor(at % spot.width(), at / spot.width());
        if (colour.red() > colour.green() + 80 && colour.red() > colour.blue() + 80) {
            return true;
        }
    }
    return false;
}

void turnWheel(QWidget& view, QPoint point, int notches) {
    QWheelEvent event(point, view.mapToGlobal(point), {}, {0, 120 * notches}, {}, {},
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &event);
}

void drag(QWidget& view, QPoint from, QPoint to) {
    QTest::mousePress(&view, Qt::LeftButton, {}, from);
    QTest::mouseMove(&view, to);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, to);
}

class ArraysTest : public QObject {
    Q_OBJECT
private slots:
    void whatUndrawnBlocksReadIsMarked() {
        Driver user;
        user.pasteOverAll(R"(struct Three { int x, y, z; };
            __global__ void pick(const float* in, const Three* threes, float* out) {
                unsigned v = threadIdx.x;  // long enough for blocks to run ahead
                for (int round = 0; round < 8000; ++round) v = v * 1664525 + (v >> 7) + round;
                if (blockIdx.x != 99 || threadIdx.x != 0) return;
                const float4 four = *(const float4*)(in + 4);
                const Three three = threes[2];
                *out = in[1] + four.w + three.x + threes[5].z + v;
            }
            int main() {
                float *in, *out;
                Three* threes;
                cudaMalloc(&in, 10 * sizeof(float));
                cudaMalloc(&threes, 7 * sizeof(Three));
                cudaMalloc(&out, sizeof(float));
                cudaMemset(in, 0, 10 * sizeof(float));
                cudaMemset(threes, 0, 7 * sizeof(Three));
                pick<<<100, 256>>>(in, threes, out);
                cudaDeviceReset();
            })");
        QVERIFY(!user.scene().draws(99));
        const auto readOf = [&](const std::string& name) {
            std::string picture;
            for (const uint8_t marks : user.scene().array(user.element(name, 0).place).marks) {
                picture += hasMark(marks, Mark::Read) ? 'r' : '.';
            }
            return picture;
        };
        QCOMPARE(readOf("in"), ".r..rrrr..");
        QCOMPARE(readOf("threes"), "..r..r.");
    }

    void aStructHasALineForEachField() {
        Driver user("shapes.cu");
        QVERIFY(user.map().mapLayout().find(user.element("particles", 2))->showsFields);
        const ArrayPicture& particles = user.scene().array(0);
        QStringList texts;
        for (const CellValue& value : valuesOf(particles, elementState(particles, 2), false)) {
            texts << value.text(8);
        }
        QCOMPARE(texts, (QStringList{"3", "", "7"}));
        QCOMPARE(particles.touchedFields, 0b101);
    }

    void aVolumeIsDrawnInSlices() {
        Driver user("shapes.cu");
        user.choose("launch", "fillVolume");
        QCOMPARE(std::ranges::count_if(user.map().mapLayout().frames, &MapLayout::Frame::isSlice),
                 4);
        QCOMPARE(rectOf(user, "volume", 4).left(), rectOf(user, "volume", 0).left());
        QCOMPARE(rectOf(user, "volume", 12).top(), rectOf(user, "volume", 0).top());
        user.clickCell(user.element("volume", 25));
        user.press(user.map(), Qt::Key_Down);
        QVERIFY(user.isLit(user.element("volume", 29)));
        QCOMPARE(user.value("volume", 29), "211");
    }

    void aTileLiesBesideTheRegionThatItCameFrom() {
        Driver user("shapes.cu");
        user.choose("launch", "transpose");
        QCOMPARE(user.scene().array(user.element("out", 0).place).rowLength, 8U);
        const std::vector<MapLayout::Tile>& tiles = user.map().mapLayout().tiles;
        QCOMPARE(tiles.size(), 6U);
        const QRegion source = std::ranges::find(tiles, 4U, &MapLayout::Tile::block)->source;
        QVERIFY(source.contains(rectOf(user, "in", 4 * 12 + 4).center()));
        QVERIFY(!source.contains(rectOf(user, "in", 4 * 12 + 3).center()));

        const uint32_t place =
            user.scene()
                .placeOf({user.scene().array(user.element("tile", 0).place).id, 4, 0})
                .value_or(0);
        user.clickCell({place, 6});
        QVERIFY(user.isLit(user.element("in", 5 * 12 + 6)));
    }

    void rowsAreInferredAndCanBeChanged() {
        Driver user("shapes.cu");
        user.choose("launch", "sumRows");
        QCOMPARE(rectOf(user, "table", 20).left(), rectOf(user, "table", 0).left());

        user.click("editFolds");
        auto* length = user.find("fold.table").findChild<QSpinBox*>("rowLength");
        length->selectAll();
        QTest::keyClicks(length, "16");
        QTest::keyClick(length, Qt::Key_Return);
        QTest::keyClick(&user.find("folds"), Qt::Key_Escape);
        QCOMPARE(rectOf(user, "table", 16).left(), rectOf(user, "table", 0).left());

        const ArrayView& view = openWholeArrays(user);
        user.choose("wholeArray", "table");
        QCOMPARE(user.number("rowLength"), 16);
        user.enter("sliceRows", "5");
        QCOMPARE(view.shownImage()->sheet().slices, 2);
        user.click(user.find<ArrayView>(), pointOf(view, 99));
        QVERIFY(user.text("arrayCaption").contains("table[99] = 99 · slice 1, row 1, column 3"));
    }

    void aLargeGridIsPagedInRectangles() {
        Driver user("shapes.cu");
        user.choose("launch", "paint");
        QVERIFY(user.scene().draws(3 * 12 + 3) && !user.scene().draws(4));
        QCOMPARE(user.map().reveal(Driver::thread(4 * 256)).left(),
                 user.map().reveal(Driver::thread(0)).left());
        user.click("nextBlocks");
        QCOMPARE(user.scene().picture().blocks.front(), 4U);

        user.click(*user.map().viewport(), user.map().mapLayout().insets.at(0).rect.center());
        auto& view = user.find<ArrayView>();
        const int64_t far = 100 * 192 + 180;
        for (int round = 0; round < 2; ++round) {
            QTest::mouseDClick(&view, Qt::LeftButton, {}, pointOf(view, far));
            rest(user, view);
        }
        QVERIFY(user.scene().draws(6 * 12 + 11));
        QCOMPARE(user.map().highlight().links.size(), 1U);
    }

    void aFindingAmongManyThreadsGetsACloseUp() {
        Driver user;
        user.pasteOverAll("__global__ void twice(int* a) {\n"
                          "    a[blockIdx.x * blockDim.x + threadIdx.x] *= 2;\n}\n"
                          "int main() {\n    int* a;\n    cudaMalloc(&a, 4000 * sizeof(int));\n"
                          "    cudaMemset(a, 0, 4000 * sizeof(int));\n"
                          "    twice<<<32, 128>>>(a);\n    cudaFree(a);\n}\n");
        QCOMPARE(user.map().closeUpBlocks(), std::vector<uint64_t>{31});
        QCOMPARE(user.look(user.element("a", 4000)), Look::Outside);
        user.clickCell(user.element("a", 3990));
        QCOMPARE(user.map().closeUpBlocks(), std::vector<uint64_t>{31});

        const int close = user.map().mapLayout().smallestCell;
        user.click("closeUp");
        QCOMPARE(user.map().mapLayout().cells.size(), 2U * 4096U);
        QVERIFY(user.map().mapLayout().smallestCell < close);
    }

    void theMapFollowsTheTextZoom() {
        Driver user;
        const auto restore =
            qScopeGuard([usual = theme::appearance()] { theme::setAppearance(usual); });
        theme::setAppearance({.dark = true, .zoom = 1.5});
        user.settle();
        const CellId cell = user.element("out", 13);
        QVERIFY(user.map().reveal(cell).height() >
                user.map().mapLayout().find(cell)->rect.height());
        user.clickCell(cell);
        QVERIFY(user.isLit(cell));
    }

    void oneBadElementOfMillionsShowsAtEveryZoom() {
        Driver user("long_array.cu");
        ArrayView& view = openWholeArrays(user);
        user.press(view, Qt::Key_Escape);
        QVERIFY(user.find<Legend>().looks().contains(Look::Outside));
        for (const int64_t index : {firstRace, secondRace, overrun}) {
            QVERIFY(showsMistakeAt(view, pointOf(view, index)));
        }
        QVERIFY(!showsMistakeAt(view, pointOf(view, 9'000'000)));
        QVERIFY(view.minimap().isEmpty());

        while (view.camera().scale < ArrayImage::legibleScale) {
            const QPoint before = pointOf(view, secondRace);
            turnWheel(view, before, 2);
            Driver::waitUntil([&] { return !view.isMoving(); });
            QVERIFY((pointOf(view, secondRace) - before).manhattanLength() < 40);
            const QRectF cell =
                view.camera().toScreen(view.shownImage()->sheet().cellOf(secondRace));
            QVERIFY(showsMistakeAt(view, cell.center().toPoint()) ||
                    showsMistakeAt(view, cell.topRight().toPoint()));
        }
        rest(user, view);
        user.click(view, pointOf(view, secondRace + 1));
        QVERIFY(user.text("arrayCaption").startsWith("bytes[12345679] = 77"));
        user.press(view, Qt::Key_Down);
        QVERIFY(user.text("arrayCaption").startsWith("bytes[12349775] = 9"));

        const QPoint held = pointOf(view, secondRace);
        drag(view, held, held + QPoint(60, -30));
        QVERIFY((pointOf(view, secondRace) - held - QPoint(60, -30)).manhattanLength() <= 2);
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.minimap().center().toPoint());
        QVERIFY(QLineF(view.camera().centre, {2048, 2048}).length() < 60);

        for (const int64_t index : {overrun, firstRace, secondRace}) {
            user.click("nextTrouble");
            Driver::waitUntil([&] { return !view.isMoving(); });
            QCOMPARE(view.selectedIndex(), index);
            QVERIFY(view.camera().screen.contains(pointOf(view, index)));
        }
        user.press(view, Qt::Key_N, Qt::ShiftModifier);
        QCOMPARE(view.selectedIndex(), firstRace);
        user.press(view, Qt::Key_Home);
        rest(user, view);
        QVERIFY(!view.isZoomed());
    }

    void stretchesStaySmallAndKeepALoneIndex() {
        StretchBuilder builder;
        for (int64_t index = 0; index < 1'000'000; index += 3) {
            builder.add(index);
        }
        builder.add(9'000'000);
        const std::unique_ptr<Stretches> built = builder.take();
        QCOMPARE(built->count, 333'335U);
        QCOMPARE(built->bounds, (std::vector<int64_t>{0, 1'000'000, 9'000'000, 9'000'001}));
    }

    void pagesHoldEveryBlockOnce() {
        for (const Shape& shape : {Shape{{70}, {256}}, Shape{{13, 9}, {16, 16}},
                                   Shape{{3, 5, 7}, {8, 8, 8}}, Shape{{1, 300}, {32}}}) {
            const BlockPages pages(shape);
            std::multiset<uint64_t> seen;
            std::optional<uint64_t> before;
            for (std::optional<uint64_t> first = 0; first; first = pages.after(*first)) {
                QCOMPARE(pages.before(*first), std::exchange(before, first));
                for (const uint64_t block : pages.blocksFrom(*first)) {
                    QCOMPARE(pages.pageOf(block), *first);
                    QVERIFY(!seen.contains(block));
                    seen.insert(block);
                }
            }
            QCOMPARE(seen.size(), shape.grid.count());
        }
    }

    void aSheetsAreasCoverJustTheirElements() {
        Stretches odd;
        odd.bounds = {-3, 2, 9, 10, 17, 58, 71, 73, 99, 104};
        const Sheet sheet(100, {7, 4}, 1, odd);
        const std::vector<QRectF> areas = sheet.areasOf(odd);
        for (int64_t index = -7; index < 105; ++index) {
            const QPointF centre = sheet.cellOf(index).center();
            QCOMPARE(sheet.indexAt(centre), index);
            QCOMPARE(std::ranges::count_if(
                         areas, [&](const QRectF& area) { return area.contains(centre); }),
                     spans(odd, index) ? 1 : 0);
        }
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::ArraysTest)
#include "arrays_test.moc"
