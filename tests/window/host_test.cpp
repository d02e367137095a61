// The host's timeline and memory, a program's arguments, and two runs side by side.
#include "gui/compare/compared_map.h"
#include "gui/compare/diff_view.h"
#include "gui/host/host_panel.h"
#include "gui/host/memory_view.h"
#include "gui/host/timeline_view.h"
#include "tests/window/driver.h"

#include <QFile>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTabWidget>
#include <QTemporaryDir>

namespace warplens {
namespace {

void openTab(Driver& user, const QString& tabs, const QString& title) {
    QTabBar& bar = *user.find<QTabWidget>(tabs).tabBar();
    for (int place = 0; place < bar.count(); ++place) {
        if (bar.tabText(place).startsWith(title) && bar.isTabVisible(place)) {
            user.click(bar, bar.tabRect(place).center());
            return;
        }
    }
    throw std::runtime_error("there is no tab " + title.toStdString());
}

const std::vector<HostEvent>& events(Driver& user) {
    return user.workbench().result().host->events;
}

/// The first event of that line.
void clickEvent(Driver& user, uint32_t line) {
    auto& timeline = user.find<TimelineView>();
    const size_t event =
        std::ranges::find(events(user), line, &HostEvent::line) - events(user).begin();
    user.click(*timeline.viewport(), timeline.reveal(event).center());
}

const MemoryLayout& memory(Driver& user) {
    return user.find<MemoryView>().memoryLayout();
}

const MemoryLayout::Variable& variable(Driver& user, const QString& name) {
    const auto& all = memory(user).variables;
    return all.at(std::ranges::find(all, name, &MemoryLayout::Variable::name) - all.begin());
}

const MemoryLayout::Box& target(Driver& user, const QString& name) {
    return memory(user).boxes.at(variable(user, name).aim.buffer);
}

void awaitBackground(Driver& user) {
    Driver::waitUntil([&] { return user.workbench().backgroundRuns().isIdle(); });
    user.settle();
}

class HostTest : public QObject {
    Q_OBJECT
private slots:
    void printingAfterDeleteOpensOnTheFreedBuffer() {
        Driver user("ping_pong.cu");
        QCOMPARE(user.text("hostEvent"), "Line 22: reads values");
        QVERIFY(variable(user, "values").isMisused);
        QVERIFY(target(user, "values").isFreed);
        QCOMPARE(target(user, "values").state, "freed on line 21");
        QCOMPARE(memory(user).regions[target(user, "values").region].name, "Host");

        user.press(user.find<TimelineView>(), Qt::Key_Up);
        QCOMPARE(user.text("hostEvent"), "Line 21: delete[] values");
        QCOMPARE(user.workbench().focus().line, 21U);
        user.press(user.find<TimelineView>(), Qt::Key_Up);
        QVERIFY(!target(user, "values").isFreed);
        user.click("use-after-free");
        QCOMPARE(user.text("hostEvent"), "Line 22: reads values");
    }

    void swappedPointersCross() {
        Driver user("ping_pong.cu");
        const auto areCrossed = [&] {
            return (variable(user, "current").rect.top() < variable(user, "next").rect.top()) !=
                   (target(user, "current").rect.top() < target(user, "next").rect.top());
        };
        clickEvent(user, 13);
        QCOMPARE(user.text("hostEvent"), "Line 13: cudaMemcpy values → current");
        QVERIFY(target(user, "current").isFilled && !target(user, "next").isFilled);
        QVERIFY(!areCrossed());
        clickEvent(user, 16);
        QCOMPARE(user.text("hostEvent"), "Line 16: sets current, next");
        QVERIFY(areCrossed());
        // Most rounds are left out, and their swaps count all the same.
        clickEvent(user, 18);
        QCOMPARE(events(user)[user.find<HostPanel>().currentEvent()].skipped, 13U);
        QVERIFY(areCrossed());

        clickEvent(user, 15);
        QCOMPARE(memory(user).actors.at(0).name, "twice");
        user.click("showThreads");
        QCOMPARE(user.value("to", 7), "16");
    }

    void aPointerOnTheWrongGpuLeavesTheKernelsRegion() {
        Driver user("two_gpus.cu");
        user.click("offer");
        QCOMPARE(user.findingKinds(), QStringList{"wrong-device"});
        QCOMPARE(user.find<TimelineView>().laneNames(),
                 QStringList({"Host main", "Host 1", "GPU 0 default", "GPU 1 side"}));
        const MemoryLayout& shown = memory(user);
        QCOMPARE(shown.regions[shown.actors.at(0).region].name, "GPU 0");
        QCOMPARE(shown.regions[target(user, "cells").region].name, "GPU 1");
        QCOMPARE(target(user, "cells").state, "not on GPU 0");

        const HostEvent& first = *std::ranges::find(events(user), 13U, &HostEvent::line);
        QCOMPARE(events(user).at(first.awaitedAt).name, "cudaStreamSynchronize");
    }

    void aKernelsMistakeStaysOnTheMap() {
        Driver user("swapped_terms.cu");
        QVERIFY(user.shows("map"));
        openTab(user, "stage", "Host");
        QCOMPARE(user.text("hostEvent"), "Line 18: number(marks)");
        user.click(user.findingKinds().first());
        QVERIFY(user.shows("map"));
    }

    void pickingALaunchDoesNotLeadToALeak() {
        Driver user("shapes.cu");
        user.choose("launch", "transpose");
        QVERIFY(user.shows("map"));
        user.click("leak");
        QVERIFY(user.shows("host"));
    }

    void argumentsInputAndIncludeFoldersReachTheProgram() {
        const QTemporaryDir folder;
        QFile header(folder.filePath("answer.h"));
        QVERIFY(header.open(QIODevice::WriteOnly) && header.write("const int answer = 42;\n") > 0);
        header.close();
        Driver user({}, Driver::Start::AtOnce);
        user.pasteOverAll(
            "#include <cstdio>\n#include <answer.h>\nint main(int count, char** words) {\n"
            "int given = 0, gpus = 0;\nscanf(\"%d\", &given);\ncudaGetDeviceCount(&gpus);\n"
            "printf(\"%s %d %d %d\", words[count - 1], given, answer, gpus);\n}\n");
        QCOMPARE(user.findingKinds(), QStringList{"compile-error"});
        openTab(user, "details", "Output");
        user.click("programSettings");
        QTest::keyClicks(&user.find("programArguments"), "one \"two words\"");
        QTest::keyClicks(&user.find("programInput"), "7");
        QTest::keyClick(&user.find("gpuCount"), Qt::Key_Up);
        QTest::keyClicks(&user.find("includeFolders"), folder.path() + "x");
        user.click("runProgram");
        QVERIFY(user.text("programProblem").contains("no folder"));
        QTest::keyClick(&user.find("includeFolders"), Qt::Key_Backspace);
        user.click("runProgram");
        QCOMPARE(user.find<QPlainTextEdit>("output").toPlainText(), "two words 7 42 2");
    }

    void aPinnedMistakeStandsBesideItsFix() {
        Driver user("swapped_terms.cu");
        openTab(user, "stage", "Compare");
        user.click("pin");
        QCOMPARE(user.text("valueDifferences"), "marks is the same in all 12 elements.");
        Driver::waitUntil([&] { return user.shows("applyFix"); });
        user.click("applyFix");
        QVERIFY(user.text("pinnedOutcome").contains("marks"));
        QVERIFY(user.text("shownOutcome").contains("No mistakes"));
        QCOMPARE(user.find<DiffView>("sourceDiff").changes().size(), 2);
        QVERIFY2(user.text("valueDifferences")
                     .startsWith("marks differs in 3 of 12 elements: marks[3] 0 → 3"),
                 qPrintable(user.text("valueDifferences")));

        auto& pinned = user.find<ComparedMap>("pinnedMap");
        QCOMPARE(pinned.differences().size(), 3U);
        user.click(pinned, pinned.rectOf(pinned.differences().begin()->first).center());
        QCOMPARE(user.find<ComparedMap>("shownMap").focus().elements.at(0).index, 3);

        // The pinned run follows to another launch.
        user.choose("launch", "clear");
        awaitBackground(user);
        QVERIFY(user.text("pinnedSetup").contains("clear"));
        QVERIFY(pinned.differences().empty());
        user.click("unpin");
        QVERIFY(!user.shows("pinnedMap"));
    }

    void anotherOrderOrBlockSizeIsOneChoice() {
        Driver user("block_sum.cu");
        user.enter("grid.x", "1");
        user.enter("block.x", "128");
        openTab(user, "stage", "Compare");
        user.chooseInMenu("compareWith", "Thread by thread");
        awaitBackground(user);
        QVERIFY(user.text("pinnedSetup").contains(">thread by thread</b>"));
        QVERIFY(user.text("valueDifferences").startsWith("sum differs in 1 of"));

        user.chooseInMenu("compareWith", "half");
        awaitBackground(user);
        QVERIFY(user.text("pinnedSetup").contains(", 64&gt;"));
        QCOMPARE(user.number("block.x"), 128);
    }
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::HostTest)
#include "host_test.moc"
