#include "gui/state/background_runs.h"

#include "engine/model/model.h"

#include <algorithm>
#include <utility>

namespace warplens {

BackgroundRuns::BackgroundRuns(const QString& enginePath) : engine(enginePath, this) {
    connect(&engine, &EngineProcess::answered, this, &BackgroundRuns::receive);
    connect(&engine, &EngineProcess::failed, this, &BackgroundRuns::fail);
}

void BackgroundRuns::run(Request request, QObject* owner, Done done, Watch watch) {
    const auto place = std::ranges::find_if(tasks, &Task::canWait);
    if (place == tasks.begin()) {
        awaited = 0;
    }
    tasks.insert(place, {std::move(request), owner, std::move(done), std::move(watch)});
    startFirst();
}

void BackgroundRuns::runWhenIdle(Request request, QObject* owner, Done done) {
    tasks.push_back({std::move(request), owner, std::move(done), {}, true});
    startFirst();
}

void BackgroundRuns::cancel(const QObject* owner) {
    if (awaited != 0 && tasks.front().owner == owner) {
        awaited = 0;
        Request stop;
        stop.id = ++lastId;
        stop.purpose = Purpose::Stop;
        engine.send(stop);
    }
    std::erase_if(tasks, [&](const Task& task) { return task.owner == owner; });
    startFirst();
}

void BackgroundRuns::moveTo(Computer other) {
    engine.moveTo(std::move(other));
    awaited = 0;
    startFirst();
}

void BackgroundRuns::startFirst() {
    if (awaited != 0) {
        return;
    }
    std::erase_if(tasks, [](const Task& task) { return task.owner.isNull(); });
    if (!tasks.empty()) {
        Request& request = tasks.front().request;
        awaited = request.id = ++lastId;
        draft = {};
        draft.source = request.sources.front().text;
        engine.send(request);
    }
}

void BackgroundRuns::receive(Answer& answer) {
    if (answer.request != awaited) {
        return;
    }
    if (const Task& task = tasks.front(); task.watch && !task.owner.isNull()) {
        task.watch(answer.body);
    }
    draft.gather(answer.body);
    if (answer.body.AsReport() != nullptr && draft.report->status != Status::Running) {
        finish();
    }
}

void BackgroundRuns::fail(const QString& reason) {
    if (awaited != 0) {
        Report report{.status = Status::Crashed, .reason = reason.toStdString()};
        draft.report = share(report);
        finish();
    }
}

void BackgroundRuns::finish() {
    const Task task = std::move(tasks.front());
    tasks.pop_front();
    awaited = 0;
    RunResult result = std::exchange(draft, {});
    result.lastRun = result.report;
    if (!task.owner.isNull()) {
        task.done(result);
    }
    startFirst();
}

}  // namespace warplens
