// Going through a launch: its steps, forward and back.
#include "tests/window/stepping.h"

#include "gui/state/stepper.h"
#include "gui/time/scrubber.h"

#include <QApplication>
#include <QMenu>
#include <numeric>
#include <random>

namespace warplens {
namespace {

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

    void stepsTakenWhileTheyAreCountedAddUp() {
        Driver user;
        user.pasteOverAll(
            launching("4096, 256", "for (int i = 0; i < 40; ++i) atomicAdd(&out[i], 1);"));
        Stepper& stepper = user.workbench().stepper();
        stepper.goTo(0);
        for (int click = 0; click < 4; ++click) {
            stepper.go(Stride::Line);
        }
        user.settle();
        QCOMPARE(position(user), 4);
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
};

}  // namespace
}  // namespace warplens

QTEST_MAIN(warplens::StepsTest)
#include "steps_test.moc"
