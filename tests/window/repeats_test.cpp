// Programs that launch in a loop.
#include "tests/window/driver.h"

#include <QComboBox>
#include <QSpinBox>

namespace warplens {
namespace {

class RepeatsTest : public QObject {
    Q_OBJECT

    static QStringList rows(Driver& user) {
        const auto& list = user.find<QComboBox>("launch");
        QStringList texts;
        for (int row = 0; row < list.count(); ++row) {
            texts << list.itemText(row);
        }
        return texts;
    }

private slots:
    void aLibrarysLaunchIsDrawnOnlyWhenChosen() {
        Driver user;
        user.pasteOverAll("#include <thrust/device_vector.h>\n"
                          "int main() { thrust::device_vector<int> ones(8, 1); }\n");
        QVERIFY(user.map().shownScene() == nullptr);
        user.choose("launch", "inside a library");
        QVERIFY(user.scene().picture().launch->inLibrary);
    }

    void alternatingLaunchesFoldIntoARowEach() {
        Driver user("rounds.cu");
        QCOMPARE(rows(user),
                 (QStringList{"add<<<1, 8>>>, line 16 · 6 times",
                              "mirror<<<1, 8>>>, line 17 · 6 times", "add<<<1, 4>>>, line 19"}));
        QCOMPARE(user.value("cells", 0), "1");
        auto& repeat = user.find<QSpinBox>("repeat");
        user.click(repeat, {repeat.width() - 6, 5});
        QCOMPARE(user.value("cells", 0), "2");

        user.choose("launch", "mirror");
        user.enter("repeat", "5");
        QCOMPARE(user.value("copy", 0), "-5");
        user.choose("launch", "line 19");
        QCOMPARE(user.value("cells", 0), "7");
        QVERIFY(!user.shows("repeat"));
    }

    void anOverrideLeavesTheRowsAlone() {
        Driver user("rounds.cu");
        const QStringList before = rows(user);
        user.enter("repeat", "3");
        user.clickCheckBox("Grid follows");
        user.enter("block.x", "2");
        QCOMPARE(rows(user), before);
        QCOMPARE(user.number("repeat"), 3);
        QCOMPARE(user.value("cells", 1), "3");
        QCOMPARE(user.value("cells", 2), "2");
    }

    void launchesPastTheListedOnesCanBeChosen() {
        Driver user("rounds.cu");
        user.typeAt(10, 25, "00");
        user.choose("launch", "201 later launches");
        user.enter("repeat", "201");
        QCOMPARE(user.value("cells", 0), "601");
    }

    void theFirstLaunchIsDrawnWhileTheProgramRuns() {
        Driver user("endless_launches.cu", Driver::Start::AtOnce);
        Driver::waitUntil(
            [&] { return user.map().shownScene() != nullptr && user.shows("repeat"); });
        QCOMPARE(user.value("clocks", 0), "1");
        QVERIFY(!user.map().isDimmed());
        QCOMPARE(user.workbench().result().report->status, Status::Running);

        user.click("stop");
        QVERIFY(rows(user).size() <= 2);
        user.enter("repeat", "2");
        QCOMPARE(user.value("clocks", 0), "2");
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::RepeatsTest)
#include "repeats_test.moc"
