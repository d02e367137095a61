// A stack of its own, on which work can be left and taken up again.
#pragma once

#include <functional>
#include <memory>

namespace warplens {

class Fiber {
public:
    /// The stack that the process is on.
    Fiber();
    /// `work` starts at the first switch, and must never return.
    explicit Fiber(std::function<void()> work);
    ~Fiber();

    /// From the running fiber. Returns when another switches back.
    void switchTo(Fiber& next);

private:
    struct State;
    std::unique_ptr<State> state;
};

}  // namespace warplens
