// What a launch would cost a GPU: the counts, and the views of them.
#include "gui/performance/bar_chart.h"
#include "gui/performance/request_picture.h"
#include "tests/window/driver.h"

#include <qcustomplot.h>

namespace warplens {
namespace {

void open(Driver& user, const QString& kernel, const QString& page) {
    user.choose("launch", kernel);
    user.workbench().showView("performance");
    user.click("show." + page);
}

void clickRow(Driver& user, size_t row) {
    auto& chart = user.find<BarChart>();
    user.click(chart.plot(), chart.centreOf(row));
}

class PerformanceTest : public QObject {
    Q_OBJECT
private slots:
    void countsAsNsightComputeDoes() {
        // Sectors loaded and stored, then passes of shared loads and stores. The product's loads
        // alone differ from a GPU's, where the compiler joins four of them.
        using Counts = std::array<uint64_t, 4>;
        const std::array<Counts, 5> wanted{{{2813, 1250, 0, 0},
                                            {2048, 8192, 0, 0},
                                            {2048, 2048, 16384, 512},
                                            {2048, 64, 6080, 3520},
                                            {32768, 2048, 131072, 8192}}};
        Driver user("five_kernels.cu");
        for (uint32_t launch = 0; launch < wanted.size(); ++launch) {
            Counts counts{};
            user.workbench().replay(
                Purpose::Profile, [&](Request& request) { request.viewedLaunch = launch; },
                [&](wire::BodyUnion& body) {
                    QVERIFY(body.AsProfile() != nullptr);
                    for (const AccessProfile& access : body.AsProfile()->accesses) {
                        counts.at((access.space == Space::Shared ? 2 : 0) +
                                  (access.kind == AccessKind::Read ? 0 : 1)) += access.cost;
                    }
                });
            user.settle();
            QCOMPARE(counts, wanted.at(launch));
        }
    }

    void drawsTheSectorsOfTheCostliestAccess() {
        Driver user("five_kernels.cu");
        open(user, "transposeNaive", "sectors");
        QVERIFY(user.text("requestText").contains("uses 128 of the 512 bytes"));
        const auto& rows = user.find<BarChart>().rows();
        QCOMPARE(rows.size(), 2U);
        QCOMPARE(rows[0].text, "16 sectors, where 4 would do");

        clickRow(user, 1);
        QVERIFY(user.text("requestText").contains("uses 128 of the 128 bytes"));
        QCOMPARE(user.workbench().focus().line, 10U);
        QCOMPARE(user.workbench().focus().threads.size(), 32U);

        auto& picture = user.find<RequestPicture>();
        user.click(picture, picture.pieces().at(17).place.center().toPoint());
        QCOMPARE(user.workbench().focus().threads, (std::vector<ThreadRef>{{0, 17}}));
        QCOMPARE(user.workbench().focus().elements.at(0).index, 129);
    }

    void stacksLanesThatShareABank() {
        Driver user("five_kernels.cu");
        open(user, "transposeTile", "banks");
        const auto& pieces = user.find<RequestPicture>().pieces();
        QCOMPARE(pieces.size(), 32U);
        QCOMPARE(pieces.front().place.left(), pieces.back().place.left());
        user.press(user.find<BarChart>(), Qt::Key_Up);
        QVERIFY(user.text("requestText").contains("takes 1 pass."));
        QCOMPARE(pieces.front().place.top(), pieces.back().place.top());
        open(user, "reduceStrided", "banks");
        QVERIFY(user.text("requestText").contains("takes 8 passes."));
        open(user, "add", "banks");
        QCOMPARE(user.text("banks.headline"), "This launch uses no shared memory.");
    }

    void showsActiveLanesByLine() {
        Driver user("five_kernels.cu");
        open(user, "reduceStrided", "lanes");
        const auto& rows = user.find<BarChart>().rows();
        const auto sum = std::ranges::find_if(
            rows, [](const BarChart::Row& row) { return row.label.contains("s[i] +="); });
        QVERIFY(sum != rows.end());
        // Each block makes 255 sums in 12 turns of a warp.
        QCOMPARE(sum->needed, 255.0 / 12);
        clickRow(user, sum - rows.begin());
        QCOMPARE(user.workbench().focus().line, 29U);
    }

    void setsArithmeticAgainstTraffic() {
        Driver user("five_kernels.cu");
        open(user, "matmulTiled", "traffic");
        QVERIFY(user.text("intensity").startsWith("4,194,304 floating-point operations: 3.76 "));
        QCOMPARE(user.find<BarChart>().rows().size(), 7U);
    }

    void namesWhatLimitsOccupancy() {
        Driver user("five_kernels.cu");
        open(user, "matmulTiled", "occupancy");
        QVERIFY(user.text("occupancy.headline").contains("8 blocks of 256 threads"));
        user.enter("registers", "72");
        QVERIFY(user.text("occupancy.headline").endsWith("37.5%. Its registers run out."));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::PerformanceTest)
#include "performance_test.moc"
