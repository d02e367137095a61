// What the views know of a run, whether it comes from the engine or from a file.
#pragma once

#include "gui/state/scene.h"

#include <memory>

namespace warplens {

/// The parts are immutable, so a view tells what changed by comparing pointers. Any may be null.
struct RunResult {
    /// The text that `report` is about.
    std::string source;
    std::shared_ptr<const Report> report;

    /// These are of the last text that compiled.
    std::shared_ptr<const Outline> outline;
    std::shared_ptr<const LoneSetup> setup;
    std::shared_ptr<const Report> lastRun;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Trial> trial;
    std::shared_ptr<const HostStory> host;
    std::string output;

    /// The scene is left over from an earlier run than `report`.
    bool stale = false;

    /// Takes in one of the answers to a run, and moves from it.
    void gather(wire::BodyUnion& body);
};

template <typename Part> std::shared_ptr<const Part> share(Part& part) {
    return std::make_shared<const Part>(std::move(part));
}

}  // namespace warplens
