// Waits for the end of a Compilation or a Job.
#pragma once

#include "engine/cli/limits.h"

#include <functional>

namespace warplens {

/// `meanwhile` is called whenever there is news, and at least every limits::watchMilliseconds.
template <typename Work> void carryOut(Work& work, const std::function<void()>& meanwhile = [] {}) {
    while (!work.advance()) {
        std::vector<Pipe*> pipes;
        work.addPipes(pipes);
        Pipe::await(pipes, limits::watchMilliseconds);
        meanwhile();
    }
}

}  // namespace warplens
