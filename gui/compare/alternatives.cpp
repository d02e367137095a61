#include "gui/compare/alternatives.h"

#include "gui/state/workbench.h"

namespace warplens {

std::vector<Alternative> Alternative::of(const Workbench& workbench) {
    constexpr uint64_t mostThreads = 1024;
    const Request shown = workbench.request();
    std::vector<Alternative> all;
    const auto add = [&](const QString& title) -> Request& {
        return all.emplace_back(Alternative{title, shown}).request;
    };
    const Document& document = workbench.document();
    if (document.isModified() && !document.savedText.empty()) {
        add(tr("The source before your edits")).sources.front().text = document.savedText;
    }
    for (size_t place = 0; document.lesson && place < document.lesson->versions.size(); ++place) {
        const LessonVersion& version = document.lesson->versions[place];
        if (place != document.version && !version.recording) {
            Document other = document;
            other.takeLesson(document.lesson, place, false);
            // A kernel and its fix are compared at the same sizes. A program's may be its mistake.
            other.settings = workbench.result().setup ? document.settings : version.settings;
            add(version.name) = other.request();
            all.back().request.viewedLaunch = shown.viewedLaunch;
        }
    }
    const Launch* launch = workbench.launch();
    for (const bool isHalved : {true, false}) {
        Shape shape = launch != nullptr ? launch->shape : Shape();
        const uint64_t threads = uint64_t{shape.block.x} * shape.grid.x;
        shape.block.x = isHalved ? shape.block.x / 2 : shape.block.x * 2;
        if (launch == nullptr || shape.block.x == 0 || shape.block.count() > mostThreads) {
            continue;
        }
        shape.grid.x = (threads + shape.block.x - 1) / shape.block.x;
        shape.sharedBytes *= isHalved ? 1 : 2;
        Request& sized =
            add(isHalved ? tr("Blocks of half the size") : tr("Blocks of twice the size"));
        sized.shape = shape;
        sized.gridSet = sized.blockSet = sized.sharedSet = true;
        sized.overriddenLaunch = shown.viewedLaunch;
        sized.firstBlock = 0;
    }
    for (const auto& [order, title] : {std::pair{Order::Lockstep, tr("Warps in lockstep")},
                                       {Order::Reverse, tr("Reverse order")},
                                       {Order::Threads, tr("Thread by thread")},
                                       {Order::Random, tr("Random order")}}) {
        if (order != shown.order || shown.onGpu) {
            Request& ordered = add(title);
            ordered.order = order;
            ordered.onGpu = false;
        }
    }
    return all;
}

}  // namespace warplens
