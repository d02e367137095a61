// Choosing what runs, and with which sizes and arguments.
#include "tests/window/driver.h"

#include <QSlider>

namespace warplens {
namespace {

class LaunchTest : public QObject {
    Q_OBJECT
private slots:
    void anOverrideShowsAndResets() {
        Driver user("exact_fit.cu");
        QVERIFY(!user.shows("override"));
        user.press(*user.find("grid.x").findChild<QSlider*>(), Qt::Key_Right);
        QCOMPARE(user.number("grid.x"), 4);
        QCOMPARE(user.scene().drawnThreads(), 32U);
        QVERIFY(user.text("override").contains("<<<3, 8>>>"));
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});
        QVERIFY(user.shows("causedByOverride"));

        user.click("resetSizes");
        QCOMPARE(user.number("grid.x"), 3);
        QVERIFY(!user.shows("override"));
        QCOMPARE(user.findingKinds(), QStringList());
    }

    void theProgramsOwnMistakeIsNotBlamedOnAnOverride() {
        Driver user("swapped_terms.cu");
        user.enter("grid.x", "2");
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});
        QVERIFY(!user.shows("causedByOverride"));
        user.choose("launch", "clear");
        QCOMPARE(user.scene().shape(), (Shape{{2}, {8}}));
    }

    void theGridFollowsTheBlockUnlessUnlinked() {
        Driver user("exact_fit.cu");
        user.enter("block.x", "5");
        QCOMPARE(user.scene().shape(), (Shape{{5}, {5}}));
        user.enter("block.x", "4");
        QCOMPARE(user.scene().shape(), (Shape{{6}, {4}}));
        user.clickCheckBox("Grid follows");
        user.enter("block.x", "2");
        QCOMPARE(user.scene().shape(), (Shape{{6}, {2}}));
    }

    void aBurstOfSliderStepsEndsOnTheLast() {
        Driver user;
        auto* slider = user.find("grid.x").findChild<QSlider*>();
        for (int step = 0; step < 10; ++step) {
            QTest::keyClick(slider, Qt::Key_Right);
        }
        user.settle();
        QCOMPARE(user.scene().shape().grid.x, 15U);
    }

    void aBlockTooLargeIsRefusedAndCanBeTakenBack() {
        Driver user("exact_fit.cu");
        user.enter("block.x", "2000");
        QCOMPARE(user.findingKinds(), QStringList{"invalid-launch"});
        QVERIFY(user.text("placeholder").contains("refused"));
        user.enter("block.x", "8");
        QCOMPARE(user.scene().shape(), (Shape{{3}, {8}}));
    }

    void argumentsAreControls() {
        Driver user("kernels.cu");
        user.choose("fill.in", "0, 1, 2");
        user.enter("scalar.factor", "2.5");
        QCOMPARE(user.value("out", 3), "7.5");
        user.choose("fill.in", "ones");
        QCOMPARE(user.value("out", 3), "2.5");
        user.enter("scalar.n", "6");
        QCOMPARE(user.scene().picture().arrays.at(1).length, 6U);
        user.enter("length.out", "5");
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});
        user.click("resetArguments");
        QCOMPARE(user.findingKinds(), QStringList());
    }

    void aTemplateRunsWithTypedArguments() {
        Driver user("kernels.cu");
        user.enter("kernel", "constant<7>");
        QCOMPARE(user.value("out", 0), "7");
    }

    void theSharedSizeAppearsWhereItIsUsed() {
        Driver user("kernels.cu");
        QVERIFY(!user.shows("shared"));
        user.choose("kernel", "reverse");
        user.enter("block.x", "8");
        user.enter("grid.x", "1");
        user.enter("shared", "16");
        QVERIFY(user.findingKinds().contains("out-of-bounds"));
        user.enter("shared", "32");
        QCOMPARE(user.findingKinds(), QStringList());
    }

    void aProgramsKernelRunsAlone() {
        Driver user("swapped_terms.cu");
        user.choose("kernel", "clear");
        QVERIFY(user.shows("scalar.n"));
        QVERIFY(!user.shows("launch"));
        user.choose("kernel", "Whole program");
        QCOMPARE(user.findingKinds(), QStringList{"out-of-bounds"});
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::LaunchTest)
#include "launch_test.moc"
