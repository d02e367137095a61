// A forked process that does one job, and the pipes that it answers on.
#pragma once

#include "engine/sandbox/usage.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace warplens {

/// The reading end of a pipe.
class Pipe {
public:
    explicit Pipe(int opened = -1) : descriptor(opened) {}
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() { reset(-1); }

    void reset(int opened);
    [[nodiscard]] bool isOpen() const { return descriptor >= 0; }
    /// What has arrived, without waiting. Closes the pipe at its end.
    std::string take();
    /// Returns once one of the pipes has news, or after `milliseconds`.
    static void await(std::span<Pipe* const> pipes, int milliseconds);

private:
    int descriptor;
};

/// Whether two descriptors are the same file, pipe or terminal.
bool leadToOnePlace(int one, int other);

/// False where the reader has gone.
bool writeAll(int descriptor, std::string_view bytes);

/// It dies with this object, and with this process.
class Child {
public:
    /// Stdout goes to `output`. Captured: stderr too, and stdin is empty. Apart: stdin is empty,
    /// and stderr goes to `errors`. Relayed: stdin is this process's, and stderr goes to `errors`
    /// unless this process's own two lead to one place, where their order matters.
    enum class Streams : uint8_t { Captured, Apart, Relayed };

    static constexpr int messageDescriptor = 3;

    /// `work` runs in the child, and gets the descriptor that leads to `messages`.
    Child(Streams streams, const std::function<void(int)>& work);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// The child's ProcessEvents::stopRequested hears of it.
    void askToStop() const;
    [[nodiscard]] Usage usage() const { return usageOf(process); }
    void addPipes(std::vector<Pipe*>& pipes);
    /// Ends the child, and says how it went: "exit status 2", "Segmentation fault".
    std::string reap();

    Pipe messages;
    Pipe output;
    Pipe errors;

private:
    int process = -1;
    bool leadsGroup;
};

/// For a child: its stdin gives this text from now on.
void feedInput(std::string_view text);

}  // namespace warplens
