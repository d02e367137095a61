// From a user's action to the repainted window, with the real engine behind it.
#include "gui/arrays/array_view.h"
#include "gui/state/stepper.h"
#include "tests/benchmarks/measure.h"
#include "tests/window/driver.h"

#include <QMouseEvent>

namespace warplens {
namespace {

/// Unlike Driver::settle, it wakes as soon as there is news.
void catchUp(Driver& user) {
    while (!user.workbench().isSettled() || user.workbench().stepper().isWaiting()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QCoreApplication::processEvents();
}

void measure(Driver& user, const QString& name, int runs, const std::function<void(int)>& action) {
    printRow({name, figure(medianTime(runs, [&](int run) {
                  action(run);
                  catchUp(user);
              }))});
}

void measureEdits() {
    printRow({"a new window to its first picture", figure(medianTime(5, [](int /*run*/) {
                  Driver user(workload("lone"), Driver::Start::AtOnce);
                  catchUp(user);
              }))});
    Driver user(workload("streaming"));
    Workbench& workbench = user.workbench();
    measure(user, "an edit, 4,096 threads", 9, [&](int /*run*/) {
        workbench.type(workbench.document().text + " ");
        workbench.run();
    });
    measure(user, "a size change, 4,096 threads", 21, [&](int run) {
        workbench.changeSettings([&](RunSettings& settings) {
            settings.program.arguments = {std::to_string(4096 - run - 1)};
        });
    });
    if (const std::optional<double> peer = nvccTime(workload("streaming"))) {
        printRow({"beside these, nvcc compiles the program", figure(*peer)});
    }
    measure(user, "a step, 4,096 threads", 101,
            [&](int run) { workbench.stepper().goTo(run + 1); });
}

void measureLargeArray() {
    Driver user(workload("streaming"));
    Workbench& workbench = user.workbench();
    measure(user, "a run of 16 million elements", 3, [&](int run) {
        workbench.changeSettings([&](RunSettings& settings) {
            settings.program.arguments = {std::to_string(16'000'000 + run)};
        });
    });
    workbench.showView("arrays");
    user.settle();
    auto& view = user.find<ArrayView>();
    const auto frame = [&](const QString& name, const std::function<void(int)>& move) {
        printRow({name, figure(medianTime(61, [&](int run) {
                      move(run);
                      view.repaint();
                  }))});
    };
    frame("a frame of zooming into them", [&](int /*run*/) {
        view.zoomBy(1.12);
        QCoreApplication::processEvents();
    });
    user.settle();
    const QPoint centre = view.rect().center();
    QTest::mousePress(&view, Qt::LeftButton, {}, centre);
    frame("a frame of panning", [&](int run) {
        const QPointF point = centre + QPoint(3 * run, run);
        QMouseEvent event(QEvent::MouseMove, point, view.mapToGlobal(point), {}, Qt::LeftButton,
                          {});
        QCoreApplication::sendEvent(&view, &event);
    });
    QTest::mouseRelease(&view, Qt::LeftButton, {}, centre);
    workbench.showView("map");
    measure(user, "a step among them", 101, [&](int run) { workbench.stepper().goTo(run + 1); });
}

void measureLongLoop() {
    Driver user(workload("long_loop"));
    Stepper& stepper = user.workbench().stepper();
    measure(user, "a jump to step 150,000 of a loop", 1,
            [&](int /*run*/) { stepper.goTo(150'000); });
    measure(user, "a step back from there", 101,
            [&](int /*run*/) { stepper.go(Stride::Line, true); });
}

void measureEstimate() {
    Driver user(workload("huge_product"), Driver::Start::AtOnce);
    const auto until = [&](const QString& name, bool (*holds)(const Report&)) {
        const std::shared_ptr<const Report>& report = user.workbench().result().report;
        printRow({name, figure(medianTime(1, [&](int /*run*/) {
                      while (!report || !holds(*report)) {
                          QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
                      }
                  }))});
    };
    until("the host's set-up of an 8,192² product",
          [](const Report& report) { return !report.launches.empty(); });
    until("from there to its estimate",
          [](const Report& report) { return report.estimatedSeconds != 0; });
}

}  // namespace

void measureWindow() {
    printHead({"in the window", "ms"});
    measureEdits();
    measureLargeArray();
    measureLongLoop();
    measureEstimate();
}

}  // namespace warplens
