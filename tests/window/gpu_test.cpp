// Saved runs, trials and an engine on another computer. A script stands in for ssh, and this
// program, started with --serve, for an engine that has a GPU.
#include "engine/model/saved_run.h"
#include "engine/model/values.h"
#include "tests/window/driver.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QPushButton>
#include <QTabBar>
#include <QTemporaryDir>
#include <QWindow>
#include <unistd.h>

namespace warplens {
namespace {

constexpr int hardwareTab = 4;

QByteArray read(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Recorded on an H200, in format 1.
SavedRun histogram() {
    SavedRun run;
    wire::GetSavedRun(read(Driver::sourcePath("histogram.wlrun")).constData())->UnPackTo(&run);
    return run;
}

std::string answersOfAGpu(const Request& request) {
    if (request.purpose == Purpose::Card) {
        return encodeFrame(makeAnswer(request.id, Card{.name = "NVIDIA H200"}));
    }
    std::string frames;
    for (Answer& answer : histogram().answers) {
        answer.request = request.id;
        Trial* trial = answer.body.AsTrial();
        if (trial != nullptr) {
            trial->builds.front().runs = request.repeats;
        } else if (Report* report = answer.body.AsReport(); report != nullptr && !request.onGpu) {
            report->card.clear();
        }
        if ((trial != nullptr) == (request.purpose == Purpose::Trial)) {
            frames += encodeFrame(answer);
        }
    }
    return frames;
}

int serveAsAGpu() {
    FrameReader reader;
    std::array<char, 4096> bytes{};
    for (ssize_t size = 0; (size = ::read(STDIN_FILENO, bytes.data(), bytes.size())) > 0;) {
        reader.append({bytes.data(), static_cast<size_t>(size)});
        while (const auto request = reader.next<Request>()) {
            const std::string frames = answersOfAGpu(*request);
            std::fwrite(frames.data(), 1, frames.size(), stdout);
            std::fflush(stdout);
        }
    }
    return 0;
}

std::vector<uint8_t> bytesOf(std::initializer_list<float> numbers) {
    const auto* start = reinterpret_cast<const uint8_t*>(numbers.begin());
    return {start, start + numbers.size() * sizeof(float)};
}

void connectTo(Driver& user, const QString& host, const QString& checker) {
    user.chooseInMenu("file", "another computer");
    user.find<QLineEdit>("host").setText(host);
    user.find<QLineEdit>("checker").setText(checker);
    user.click("connect");
}

QString textIn(Driver& user, const QString& build, const QString& label) {
    return user.find(build).findChild<QLabel*>(label)->text();
}

class GpuTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QByteArray& bytes) {
        QFile file(folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size()
                   ? file.fileName()
                   : QString();
    }

    QTemporaryDir folder;

private slots:
    void initTestCase() {
        const QString ssh = write("ssh", R"(#!/bin/sh
[ "$1 $2 $3 $4" = "-T -o BatchMode=yes --" ] || exit 2
case $5 in
locked) echo "me@locked: Permission denied (publickey)." >&2; exit 255;;
chatty) echo "Welcome to the lab";;
esac
shift 5
exec sh -c "exec $*"
)");
        QVERIFY(QFile::setPermissions(ssh, QFile::ReadOwner | QFile::ExeOwner));
        qputenv("WARPLENS_SSH", ssh.toUtf8());
        qputenv("XDG_CONFIG_HOME", folder.path().toUtf8());
        // The real engine then finds no GPU, even on a computer that has one.
        qputenv("CUDA_VISIBLE_DEVICES", "-1");
    }

    void aSavedRunShowsWithNoEngine() {
        Driver user("histogram.wlrun");
        QCOMPARE(user.text("recorded"), "Recorded on NVIDIA H200");
        QVERIFY(user.editor().text().contains("bins[bin] += 1"));
        QVERIFY(user.findingKinds().contains("data-race"));
        QVERIFY(!user.find("order").isEnabled());
        const Scene* recorded = &user.scene();
        user.clickCell(Driver::thread(1));
        QCOMPARE(user.text("inspected"), "Thread 1 of block 0");
        QVERIFY(user.shows("accesses"));
        QCOMPARE(&user.scene(), recorded);

        user.clickTab(hardwareTab);
        QCOMPARE(textIn(user, "optimised", "outcome"), "20 runs: 4 elements differ");
        QVERIFY(user.find("debug").findChild<QWidget*>("values")->accessibleName().startsWith(
            "bins[0] = 1 ≠"));
        QVERIFY(user.shows("sweep.time") && user.shows("sweep.occupancy"));
        QVERIFY(!user.shows("runUnchecked"));
        QCOMPARE(user.workbench().findChild<QProcess*>()->state(), QProcess::NotRunning);
    }

    void aSavedRunHasOnlyItsOwnPicture() {
        Driver user;
        const QString path = folder.filePath("rounds.wlrun");
        QProcess::execute(user.workbench().findChild<QProcess*>()->program(),
                          {Driver::sourcePath("rounds.cu"), "--launch", "3", "--save", path});
        QVERIFY(!user.workbench().open(path));
        user.settle();
        QCOMPARE(user.text("recorded"), "Recorded on the emulator");
        QCOMPARE(user.scene().picture().launchNumber, 2U);
        const int repeat = user.number("repeat");
        user.enter("repeat", QString::number(repeat + 1));
        QVERIFY(user.text("placeholder").contains("no picture of this launch"));
        user.enter("repeat", QString::number(repeat));
        QCOMPARE(user.scene().picture().launchNumber, 2U);
        QVERIFY(user.shows("recorded"));
    }

    void anEditEndsTheRecordingAndLeavesItsFileAlone() {
        const QByteArray bytes = read(Driver::sourcePath("histogram.wlrun"));
        const QString path = write("any.name", bytes);
        Driver user(path);
        user.enter("grid.x", "7");
        QVERIFY(!user.shows("recorded"));
        QCOMPARE(user.scene().shape().grid.x, 7U);
        QVERIFY(!user.workbench().result().trial);
        user.chooseInMenu("file", "Revert");
        QVERIFY(user.shows("recorded"));

        user.typeAt(1, 3, " mine");
        QVERIFY(!user.shows("recorded"));
        QCOMPARE(user.text("title"), "histogram.cu •");
        QVERIFY(user.workbench().result().report->card.empty());
        QVERIFY(user.workbench().document().path.isEmpty());
        QVERIFY(user.workbench().save(path).has_value());
        QCOMPARE(read(path), bytes);
    }

    void anUnreadableRunIsRefused_data() {  // NOLINT(readability-identifier-naming)
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("reason");
        const auto changed = [](const std::function<void(SavedRun&)>& change) {
            SavedRun run = histogram();
            change(run);
            return QByteArray::fromStdString(encodeSavedRun(run));
        };
        QTest::newRow("cut") << read(Driver::sourcePath("histogram.wlrun")).first(3000)
                             << "damaged";
        QTest::newRow("unknown stream") << changed([](SavedRun& run) {
            HostStory story;
            story.events.resize(2);
            story.events.back().stream = 7;
            run.answers.emplace_back().body.Set(std::move(story));
        }) << "damaged";
        QTest::newRow("unknown order")
            << changed([](SavedRun& run) { run.request->order = Order{200}; }) << "damaged";
        QTest::newRow("empty") << QByteArray() << "damaged";
        QTest::newRow("newer") << changed([](SavedRun& run) { ++run.format; }) << "newer";
        QTest::newRow("no answers")
            << changed([](SavedRun& run) { run.answers.clear(); }) << "damaged";
        QTest::newRow("short values") << changed([](SavedRun& run) {
            run.answers.back().body.AsTrial()->builds[0].outcomes[0].arrays[0].values.pop_back();
        }) << "damaged";
    }

    void anUnreadableRunIsRefused() {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, reason);
        Driver user("histogram.wlrun");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(write("bad.wlrun", bytes))});
        QDragEnterEvent enter({300, 200}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QDropEvent drop({300, 200}, Qt::CopyAction, &file, Qt::LeftButton, {});
        QApplication::sendEvent(user.window.windowHandle(), &enter);
        QApplication::sendEvent(user.window.windowHandle(), &drop);
        QVERIFY(user.find<QMessageBox>().text().contains(reason));
        QCOMPARE(user.text("title"), "histogram.wlrun");
    }

    void roundingIsToldFromAWrongResult() {
        SavedRun run = histogram();
        Trial& trial = *run.answers.back().body.AsTrial();
        *trial.arrays[0].type = scalarType(Scalar::F32);
        trial.arrays[0].reference = bytesOf({1000, 1000, 1000});
        trial.builds[0].outcomes[0].arrays[0] = {{}, bytesOf({1000.05F, 1000.2F, HUGE_VALF}), 3};
        trial.builds[1].outcomes[0].arrays[0] = {{}, bytesOf({1000, 1000.05F, 1000}), 1};
        trial.sweep.clear();
        trial.noSweep = "It has shared arrays.";
        trial.problem = "The GPU <b>faulted</b>.";
        Driver user(write("floats.wlrun", QByteArray::fromStdString(encodeSavedRun(run))));
        user.clickTab(hardwareTab);
        QCOMPARE(textIn(user, "optimised", "outcome"),
                 "20 runs: 3 elements differ, 1 only by rounding");
        QCOMPARE(textIn(user, "debug", "outcome"), "20 runs: only rounding, in 1 element");
        QVERIFY(user.text("noSweep").endsWith("It has shared arrays."));
        QCOMPARE(user.text("trialProblem"), "The GPU <b>faulted</b>.");
    }

    void withNoGpuTheChoiceSaysWhy() {
        Driver user;
        const std::string problem = user.workbench().card().value_or(Card{}).problem;
        QVERIFY(!problem.empty());
        QVERIFY(!user.find("onGpu").isEnabled());
        QVERIFY(
            user.find("onGpu").toolTip().contains(QString::fromStdString(problem).toHtmlEscaped()));
        QVERIFY(!user.find<QTabBar>().isTabVisible(hardwareTab));
    }

    void theTopBarFitsALaptop() {
        Driver user("rounds.cu");
        for (QWidget* control : user.find("lessons").parentWidget()->findChildren<QPushButton*>()) {
            control->show();
        }
        QVERIFY(user.shows("repeat") && user.shows("stop"));
        QTest::qWait(1);
        QCOMPARE(user.window.size(), QSize(1366, 768));
    }

    void aGpuElsewhereRunsKernelsAndTrials() {
        Driver user(
            write("histogram.cu", QByteArray::fromStdString(histogram().request->sources[0].text)));
        connectTo(user, "lab", QCoreApplication::applicationFilePath());
        QCOMPARE(user.text("computer"), "Using lab, with its NVIDIA H200.");
        QVERIFY(user.workbench().result().report->card.empty());
        user.click("onGpu");
        QCOMPARE(user.workbench().result().report->card, "NVIDIA H200");
        QVERIFY(!user.find("order").isEnabled());

        user.clickTab(hardwareTab);
        QCOMPARE(user.find<QPushButton>("runUnchecked").text(), "Run unchecked 20 times");
        user.enter("trialRuns", "7");
        user.click("runUnchecked");
        QVERIFY(textIn(user, "optimised", "facts").startsWith("1 distinct result in 7 runs"));
        user.click("onEmulator");
        QVERIFY(!user.shows("optimised"));
        QVERIFY(user.find("order").isEnabled());

        user.click("onGpu");
        user.click("thisComputer");
        QVERIFY(user.find<QPushButton>("onEmulator").isChecked());
        QVERIFY(!user.find("onGpu").isEnabled());
        QVERIFY(!user.shows("runUnchecked"));
    }

    void theRemotePathIsQuotedAndRemembered() {
        Driver user("exact_fit.cu");
        const QString engine = user.workbench().findChild<QProcess*>()->program();
        const QString odd = folder.filePath("it's $HOME; a checker");
        QVERIFY(QFile::link(engine, odd));
        connectTo(user, "lab", odd);
        QCOMPARE(user.value("cells", 23), "23");
        user.click("changeComputer");
        QCOMPARE(user.find<QLineEdit>("host").text(), "lab");
        QCOMPARE(user.find<QLineEdit>("checker").text(), odd);
    }

    void aFailedConnectionSaysWhyAndLeadsBack() {
        Driver user("exact_fit.cu");
        connectTo(user, "locked", "warplens-check");
        QVERIFY(user.text("reason").contains("Permission denied (publickey)"));
        connectTo(user, "chatty", QCoreApplication::applicationFilePath());
        QVERIFY(user.text("reason").contains("Welcome to the lab"));
        user.click("thisComputer");
        QCOMPARE(user.value("cells", 23), "23");
        QVERIFY(!user.shows("computer"));
    }
};

}  // namespace
}  // namespace warplens

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc == 2 && argv[1] == std::string_view("--serve")) {
        return warplens::serveAsAGpu();
    }
    const QApplication application(argc, argv);
    warplens::GpuTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "gpu_test.moc"
