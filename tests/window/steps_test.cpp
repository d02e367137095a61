// Going through a launch: time, one thread, one element, the orders of a race, and rounds.
#include "tests/window/driver.h"

#include "gui/inspector/derivation_view.h"
#include "gui/rounds/rounds_view.h"
#include "gui/state/stepper.h"
#include "gui/time/scrubber.h"

#include <QApplication>
#include <QComboBox>
#include <QMenu>
#include <QTabBar>
#include <QTreeWidget>
#include <numeric>
#include <random>

namespace warplens {
namespace {

/// Two blocks sum 64 numbers each. With `barrier` empty, the rounds race.
QString summing(const QString& barrier) {
    return QString(R"(__global__ void sum(const int* in, int* out) {
    __shared__ int part[64];
    int t = threadIdx.x;
    part[t] = in[blockIdx.x * 64 + t];
    __syncthreads();
    for (int half = 32; half > 0; half /= 2) {
        if (t < half)
            part[t] += part[t + half];
        %1
    }
    if (t == 0) out[blockIdx.x] = part[0];
}
int main() {
    int *in, *out;
    cudaMallocManaged(&in, 128 * sizeof(int));
    cudaMallocManaged(&out, 2 * sizeof(int));
    for (int i = 0; i < 128; ++i) in[i] = i;
    sum<<<2, 64>>>(in, out);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
)")
        .arg(barrier);
}

/// One launch on two arrays of 20,000 ints, of which `in` counts from 1 and `out` is 0.
QString launching(const QString& sizes, const QString& body, const QString& before = {}) {
    return QString(R"(%3__global__ void k(const int* in, int* out) {
%2
}
int main() {
    int *in, *out;
    cudaMallocManaged(&in, 20000 * sizeof(int));
    cudaMallocManaged(&out, 20000 * sizeof(int));
    for (int i = 0; i < 20000; ++i) in[i] = i + 1;
    cudaMemset(out, 0, 20000 * sizeof(int));
    k<<<%1>>>(in, out);
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
}
)")
        .arg(sizes, body, before);
}

/// Where `shown` differs from `ran`, in words; empty where it does not. An array that `ran` has not
/// come to must be untouched.
QString difference(const Scene& shown, const Scene& ran) {
    for (const ArrayPicture& array : shown.picture().arrays) {
        const std::optional<uint32_t> place = ran.placeOf({array.id, array.block});
        const auto isUntouched = [](uint8_t marks) {
            return marks == 0 || marks == static_cast<uint8_t>(Mark::Unset);
        };
        const ArrayPicture* twin = place ? &ran.array(*place) : nullptr;
        const bool agrees = twin != nullptr
                                ? array.values == twin->values && array.marks == twin->marks &&
                                      array.writerBlocks == twin->writerBlocks
                                : std::ranges::all_of(array.marks, isUntouched);
        if (!agrees) {
            return QString("%1 of block %2")
                .arg(QString::fromStdString(array.name))
                .arg(array.block);
        }
    }
    return {};
}

std::shared_ptr<const Scene> runUpTo(Driver& user, uint64_t step) {
    Request request = user.workbench().request();
    request.purpose = Purpose::Picture;
    request.steppedBlocks = request.extraBlocks = user.scene().picture().blocks;
    request.lastStep = step;
    std::optional<RunResult> result;
    user.workbench().backgroundRuns().run(request, &user.window,
                                          [&](const RunResult& done) { result = done; });
    Driver::waitUntil([&] { return result.has_value(); });
    return result.value_or(RunResult()).scene;
}

void goTo(Driver& user, uint64_t step) {
    user.workbench().stepper().goTo(step);
    user.settle();
}

uint64_t position(Driver& user) {
    return user.workbench().stepper().position().value_or(UINT64_MAX);
}

ptrdiff_t countOf(Driver& user, LaneState state) {
    return std::ranges::count(user.scene().step()->lanes, state);
}

void openPage(Driver& user, const QString& title) {
    auto& bar = *user.find("stage").findChild<QTabBar*>({}, Qt::FindDirectChildrenOnly);
    for (int place = 0; place < bar.count(); ++place) {
        if (bar.tabText(place) == title && bar.isTabVisible(place)) {
            user.click(bar, bar.tabRect(place).center());
        }
    }
}

void showOrders(Driver& user) {
    user.click("bothOrders");
    Driver::waitUntil([&] { return !user.text("orderVerdict").startsWith("Trying"); });
}

QStringList column(QTreeWidget& tree, int place) {
    QStringList texts;
    for (int row = 0; row < tree.topLevelItemCount(); ++row) {
        texts << tree.topLevelItem(row)->text(place);
    }
    return texts;
}

QPoint rowPoint(QTreeWidget& tree, int row) {
    tree.scrollToItem(tree.topLevelItem(row));
    return tree.visualItemRect(tree.topLevelItem(row)).center();
}

class StepsTest : public QObject {
    Q_OBJECT
private slots:
    void anyStepEqualsRunningThere_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("order");
        QTest::newRow("barriers") << summing("__syncthreads();") << "lockstep";
        QTest::newRow("a race, at random") << summing("") << "Random";
        QTest::newRow("blocks that are not drawn, in reverse")
            << launching("20, 512", "atomicAdd(&out[threadIdx.x % 7], in[blockIdx.x]);")
            << "Reverse";
        QTest::newRow("several stretches")
            << launching(
                   "2, 3",
                   "for (int i = 0; i < 2500; ++i) {\n out[(i * 7 + threadIdx.x) % 100] += i;\n}")
            << "lockstep";
        QTest::newRow("structs, a late variable and a fault")
            << launching(
                   "1, 40",
                   "__shared__ P s[40];\nint t = threadIdx.x;\ns[t].x = in[t];\n__syncthreads();\n"
                   "late[t] = s[39 - t];\nif (t == 35) *(int*)(size_t)out[0] = 1;",
                   "struct P { int x; float y; };\n__device__ P late[40];\n")
            << "lockstep";
    }

    void anyStepEqualsRunningThere() {
        const QFETCH(QString, source);
        const QFETCH(QString, order);
        Driver user;
        user.pasteOverAll(source);
        user.choose("order", order);
        const auto whole = user.workbench().result().scene;
        user.click("toStart");
        const uint64_t count = user.workbench().stepper().steps()->count;
        QVERIFY(count > 4);
        std::vector<uint64_t> steps{
            0, 1, count / 3, count / 3 + 1, count, count - 1, count / 2, count / 2 - 1, 2};
        std::mt19937 random(count);
        for (int more = 0; more < 5; ++more) {
            steps.push_back(random() % count);
        }
        std::map<uint64_t, std::vector<LaneState>> lanes;
        for (const uint64_t step : steps) {
            goTo(user, step);
            QCOMPARE(position(user), step);
            QCOMPARE(difference(user.scene(), *runUpTo(user, step)), "");
            lanes[step] = user.scene().step()->lanes;
        }
        for (const auto& [step, states] : lanes) {
            goTo(user, step);
            QCOMPARE(user.scene().step()->lanes, states);
        }
        QCOMPARE(position(user), count);
        QCOMPARE(difference(user.scene(), *whole), "");
    }

    void theButtonsStepByLineWarpBarrierAndBlock() {
        Driver user;
        user.pasteOverAll(summing("__syncthreads();"));
        user.click("stepForward");
        QCOMPARE(user.editor().stepLine(), 3U);
        QCOMPARE(countOf(user, LaneState::Running), 32);
        QCOMPARE(countOf(user, LaneState::NotStarted), 64);
        QCOMPARE(user.value("part", 5), "");

        user.choose("stride", "warp");
        user.click("stepForward");
        QCOMPARE(user.editor().stepLine(), 4U);
        user.click("stepForward");
        QVERIFY(user.text("stepCaption").contains("Warp 1 of block 0"));

        user.choose("stride", "barrier");
        user.click("stepForward");
        QCOMPARE(user.editor().stepLine(), 5U);
        QCOMPARE(countOf(user, LaneState::Waiting), 64);
        QCOMPARE(user.value("part", 5), "5");
        user.click("stepForward");
        QCOMPARE(user.value("part", 5), "42");
        user.click("stepBack");
        QCOMPARE(user.value("part", 5), "5");

        user.choose("stride", "block");
        user.click("stepForward");
        QCOMPARE(user.value("out", 0), "2016");
        QCOMPARE(user.value("out", 1), "");
        user.click("stepForward");
        QCOMPARE(user.value("out", 1), "6112");
        user.click("stepForward");
        QVERIFY(user.scene().step() == nullptr);
        QCOMPARE(user.editor().stepLine(), 0U);
    }

    void runningToALineShowsMaskedLanes() {
        Driver user;
        user.pasteOverAll(summing("__syncthreads();"));
        for (int round = 0; round < 2; ++round) {
            const QPoint point = user.editor().lineRect(8).center();
            QContextMenuEvent event(QContextMenuEvent::Mouse, point,
                                    user.editor().mapToGlobal(point));
            QApplication::sendEvent(user.editor().viewport(), &event);
            auto& menu = user.find<QMenu>();
            QCOMPARE(menu.actions().front()->text(), "Run to line 8");
            user.click(menu, menu.actionGeometry(menu.actions().front()).center());
            QCOMPARE(user.editor().stepLine(), 8U);
        }
        while (countOf(user, LaneState::MaskedOff) == 0) {
            user.editor().setCursorPosition(7, 0);
            user.chooseInMenu("run", "cursor");
        }
        QCOMPARE(countOf(user, LaneState::MaskedOff), 16);
        QVERIFY(user.text("stepCaption").contains("16 of 32 lanes"));

        user.editor().setCursorPosition(15, 0);
        user.chooseInMenu("run", "cursor");
        QVERIFY(user.text("stepCaption").contains("line 16"));
    }

    void aStrideReachesPastTheFetchedSteps() {
        Driver user;
        user.pasteOverAll(
            launching("2, 1", "for (int i = 0; i < 9000; ++i) out[blockIdx.x] += 1;"));
        user.choose("stride", "block");
        user.click("stepForward");
        QCOMPARE(user.value("out", 0), "9000");
        QCOMPARE(user.value("out", 1), "0");
        user.click("stepForward");
        user.click("stepBack");
        QCOMPARE(user.value("out", 1), "0");
        user.click("stepBack");
        QCOMPARE(position(user), 0U);
    }

    void playingAndScrubbing() {
        Driver user;
        const Stepper& stepper = user.workbench().stepper();
        user.choose("speed", "60");
        std::vector<uint64_t> seen;
        connect(&stepper, &Stepper::changed, this, [&] {
            if (stepper.position() && (seen.empty() || seen.back() != position(user))) {
                seen.push_back(position(user));
            }
        });
        user.click("play");
        Driver::waitUntil([&] { return !stepper.isPlaying(); });
        disconnect(&stepper, nullptr, this, nullptr);
        std::vector<uint64_t> all(stepper.steps()->count + 1);
        std::iota(all.begin(), all.end(), 0);
        QCOMPARE(seen, all);
        QVERIFY(!stepper.position());

        auto& scrubber = user.find<Scrubber>();
        user.click(scrubber, {qRound(scrubber.placeOf(3)), scrubber.height() / 2});
        QCOMPARE(position(user), 3U);
        user.press(scrubber, Qt::Key_Left);
        QCOMPARE(position(user), 2U);
        user.enter("grid.x", "3");
        QVERIFY(!stepper.position());
    }

    void aFindingHasItsMoment() {
        Driver user("swapped_terms.cu");
        user.click("findingMoment");
        QCOMPARE(user.editor().stepLine(), 10U);
        QVERIFY(std::ranges::count(user.scene().step()->accesses, 12, &Access::index) == 1);
    }

    void threadsAreCountedAtEachBarrier() {
        Driver user;
        user.pasteOverAll(launching(
            "1, 64", "if (threadIdx.x % 4 == 0) {\nout[threadIdx.x] = 1;\n__syncthreads();\n} else "
                     "{\n__syncthreads();\nout[threadIdx.x] = 2;\n}"));
        user.click("findingMoment");
        QCOMPARE(user.editor().lineNotes(),
                 (std::map<uint32_t, QString>{{4, "16 threads wait"}, {6, "48 threads wait"}}));
        QVERIFY(user.text("stepCaption").contains("different barriers"));
        user.click("stepForward");
        QVERIFY(user.editor().lineNotes().empty());
    }

    void aRaceListsItsTwoThreads() {
        Driver user;
        user.pasteOverAll(launching("1, 5", "out[0] += 1;"));
        auto& list = user.find<QTreeWidget>("accesses");
        QCOMPARE(column(list, 2), (QStringList{"0", "reads 0", "reads 0", "writes 1", "writes 1"}));
        user.click("allThreads");
        QCOMPARE(list.topLevelItemCount(), 11);
    }

    void aThreadShowsItsVariablesAtTheStep() {
        Driver user;
        user.pasteOverAll(launching("1, 4", "float total = 0.5f;\n"
                                            "for (int k = 0; k < 3; ++k) {\n"
                                            "    int at = threadIdx.x * 10 + k;\n"
                                            "    total += in[at];\n"
                                            "}\n"
                                            "out[threadIdx.x] = total;"));
        user.clickCell(Driver::thread(2));
        auto& list = user.find<QTreeWidget>("accesses");
        user.click(*list.viewport(), rowPoint(list, 1));
        QCOMPARE(user.editor().lineNotes().at(3), "k = 1");
        QCOMPARE(user.editor().lineNotes().at(4), "at = 21");

        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, rowPoint(list, 1));
        user.settle();
        QCOMPARE(user.editor().stepLine(), 5U);
        QCOMPARE(user.text("variables").simplified(), "total = 43.5, k = 1, at = 21");
        user.choose("stride", "thread");
        user.click("stepForward");
        QCOMPARE(user.text("variables").simplified(), "total = 43.5, k = 2");
        user.click("stepForward");
        auto& view = user.find<DerivationView>();
        QCOMPARE(view.pieces(view.width()).back().text, "= 22");
    }

    void aThreadThatFaultsIsNotIdle() {
        Driver user;
        user.pasteOverAll(launching("1, 4", "int* none = nullptr;\nnone[threadIdx.x + 1] = 1;"));
        QCOMPARE(user.look(Driver::thread(0)), Look::StrayThread);
        QVERIFY(user.look(Driver::thread(1)) != Look::IdleThread);
        QCOMPARE(column(user.find<QTreeWidget>("accesses"), 2), QStringList{"stops the launch"});
    }

    void anElementListsAllBlocksInOrder() {
        Driver user;
        user.pasteOverAll(launching("600, 32", "if (threadIdx.x == 0) atomicAdd(out, 2);"));
        user.clickCell(user.element("out", 0));
        auto& list = user.find<QTreeWidget>("accesses");
        QCOMPARE(column(list, 2).mid(0, 3), (QStringList{"0", "updates to 2", "updates to 4"}));
        user.click("laterAccesses");
        QCOMPARE(column(list, 1).last(), "thread 0 of block 599");
        QCOMPARE(column(list, 2).last(), "updates to 1200");
    }

    void aValueLeadsBackToItsInputs_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("told");
        QTest::newRow("shared memory")
            << summing("__syncthreads();") << "out[1] = 6112 is made from 64 elements of in.";
        QTest::newRow("conditions, where nothing else goes in")
            << launching("1, 2", "if (in[3] > 0 && in[threadIdx.x] > 1) out[threadIdx.x] = 7;")
            << "out[1] = 7 is made from 2 elements of in.";
        QTest::newRow("shuffles") << launching(
                                         "1, 32",
                                         "int v = in[threadIdx.x];\nfor (int d = 2; d > 0; d /= 2) "
                                         "v += __shfl_down_sync(~0u, v, d);\nout[threadIdx.x] = v;")
                                  << "out[1] = 14 is made from 4 elements of in.";
        QTest::newRow("an index is no ingredient, a local array and a call are")
            << launching("1, 2",
                         "int own[2] = {in[in[4]], in[9]};\nout[threadIdx.x] = "
                         "down(own[threadIdx.x], in[1]);",
                         "__device__ int down(int v, int n) { return n == 0 ? v : 2 * down(v, n - "
                         "1); }\n")
            << "out[1] = 40 is made from 1 element of in.";
    }

    void aValueLeadsBackToItsInputs() {
        const QFETCH(QString, source);
        const QFETCH(QString, told);
        Driver user;
        user.pasteOverAll(source);
        user.clickCell(user.element("out", 1));
        user.click("followBack");
        QCOMPARE(user.text("originsHeading"), told);
        QVERIFY(user.find<QTreeWidget>("originsTree").topLevelItem(0)->childCount() > 0);
        user.click("lightInputs");
        const ElementRef input = user.workbench().focus().elements.back();
        QVERIFY(user.isLit(user.element("in", input.index)));
    }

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
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::StepsTest)
#include "steps_test.moc"
