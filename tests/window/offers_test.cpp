// What one click on a finding's card can do.
#include "tests/window/driver.h"

#include <QPushButton>

namespace warplens {
namespace {

class OffersTest : public QObject {
    Q_OBJECT
private slots:
    void aFragmentIsWrappedInOneUndoStep() {
        Driver user("fragment.cu");
        const QString fragment = user.editor().text();
        QCOMPARE(user.find<QPushButton>("offer").text(), "Wrap it in main");
        QCOMPARE(user.find("compile-error").property("tone"), "error");
        QVERIFY(!user.shows("gpus"));
        user.click("offer");
        QVERIFY(user.editor().text().contains("int main("));
        QCOMPARE(user.findingKinds(), QStringList());
        QCOMPARE(user.value("cells", 7), "70");

        user.press(user.editor(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.editor().text(), fragment);
        QVERIFY(user.shows("offer"));
    }

    void anOfferNeverEditsAnotherText() {
        Driver user("fragment.cu");
        auto& offer = user.find<QPushButton>("offer");
        user.workbench().type("// mine\n" + user.workbench().document().text);
        QVERIFY(!offer.isEnabled());
        user.settle();
        user.click("offer");
        QVERIFY(user.editor().text().startsWith("// mine\n"));
        QCOMPARE(user.value("cells", 7), "70");
    }

    void aSecondGpuIsOneClickAndCanBeTakenBack() {
        Driver user("second_gpu.cu");
        QCOMPARE(user.find<QPushButton>("offer").text(), "Run with 2 GPUs");
        QCOMPARE(user.number("gpus"), 1);
        user.click("offer");
        QCOMPARE(user.number("gpus"), 2);
        QCOMPARE(user.findingKinds(), QStringList());
        QCOMPARE(user.workbench().result().output, "on GPU 1\n");
        QVERIFY(!user.workbench().document().isModified());

        user.enter("gpus", "1");
        QCOMPARE(user.workbench().result().output, "on GPU 0\n");
        QVERIFY(user.shows("offer"));
    }

    void theGpuCountStaysWithItsDocument() {
        Driver user("second_gpu.cu");
        user.click("offer");
        user.openLesson("histogram");
        QVERIFY(!user.shows("gpus"));
        user.chooseInMenu("file", "second_gpu.cu");
        QCOMPARE(user.number("gpus"), 2);
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::OffersTest)
#include "offers_test.moc"
