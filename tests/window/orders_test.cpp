// The two orders of a race, and the search for one that breaks the result.
#include "tests/window/stepping.h"

#include <QComboBox>

namespace warplens {
namespace {

void showOrders(Driver& user) {
    user.click("bothOrders");
    Driver::waitUntil([&] { return !user.text("orderVerdict").startsWith("Trying"); });
}

class OrdersTest : public QObject {
    Q_OBJECT
private slots:
    void aRaceThatLockstepHidesIsBroughtOut() {
        Driver user;
        user.pasteOverAll(launching(
            "1, 16", "__shared__ int s[16];\ns[threadIdx.x] = in[threadIdx.x];\n__syncthreads();\n"
                     "for (int d = 8; d > 0; d /= 2) if (threadIdx.x < d) s[threadIdx.x] += "
                     "s[threadIdx.x + d];\n"
                     "__syncthreads();\nif (threadIdx.x == 0) out[0] = s[0];"));
        QCOMPARE(user.value("out", 0), "136");
        showOrders(user);
        QCOMPARE(user.text("firstOrderResult"), "Result: out[0] = 136");
        const QString broken = user.text("secondOrderResult").section(' ', -1);
        QVERIFY(broken != "136");
        user.click("breakOrder");
        QCOMPARE(user.value("out", 0), broken);
        QVERIFY(user.find<QComboBox>("order").placeholderText().contains("goes first"));

        openPage(user, "Both orders");
        user.click("firstOrderReplay");
        QCOMPARE(user.editor().stepLine(), 5U);
        user.click("toEnd");
        QCOMPARE(user.value("out", 0), "136");
        user.choose("order", "lockstep");
        QVERIFY(!user.workbench().document().settings.hold);
    }

    void aScheduleIsFoundWhereTheNamedThreadsDoNoHarm() {
        // Thread 1 adds 0 to its element, so that thread 3 reads the same before and after.
        Driver user;
        user.pasteOverAll(launching(
            "1, 16",
            "__shared__ int s[16];\nint t = threadIdx.x;\ns[t] = t < 4 ? 0 : "
            "in[t];\n__syncthreads();\n"
            "for (int i = 2; i <= 16; i *= 2) if ((t + 1) % i == 0) s[t] += s[t - i / 2];\n"
            "__syncthreads();\nif (t == 15) out[0] = s[t];"));
        showOrders(user);
        QCOMPARE(user.text("firstOrderResult"), "Result: out[0] = 126");
        QCOMPARE(user.text("secondOrderTitle"), "The threads run in reverse");
        QCOMPARE(column(user.find<QTreeWidget>("firstOrderAccesses"), 2).last(), "reads 11");
        QVERIFY(column(user.find<QTreeWidget>("secondOrderAccesses"), 2).contains("reads 6"));
        user.click("breakOrder");
        QCOMPARE(user.find<QComboBox>("order").currentText(), "Reverse");
    }

    void anUpdateIsLostBetweenBlocks() {
        Driver user;
        user.pasteOverAll(launching("2, 1", "out[0] += in[blockIdx.x];"));
        showOrders(user);
        QCOMPARE(user.text("firstOrderResult"), "Result: out[0] = 3");
        QCOMPARE(user.text("secondOrderResult"), "Result: out[0] = 1");
        auto& list = user.find<QTreeWidget>("secondOrderAccesses");
        QCOMPARE(column(list, 1), (QStringList{"reads 0", "", "", "writes 1"}));
    }

    void aRaceThatNoOrderBreaksIsSaidToBeOne() {
        Driver user;
        user.pasteOverAll(launching(
            "1, 2",
            "__shared__ int s;\ns = threadIdx.x;\n__syncthreads();\nout[threadIdx.x] = s < 5;"));
        showOrders(user);
        QVERIFY(user.text("orderVerdict").startsWith("None of the"));
        QVERIFY(!user.shows("breakOrder"));
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::OrdersTest)
#include "orders_test.moc"
