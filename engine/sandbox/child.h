// A forked process that does one job, and the pipes that it answers on.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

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

/// False where the reader has gone.
bool writeAll(int descriptor, std::string_view bytes);

/// It dies with this object, and with this process.
class Child {
public:
    /// Captured: stdin is empty, and stdout and stderr go to `output`.
    enum class Streams : uint8_t { Inherited, Captured };

    /// `work` runs in the child, and gets the descriptor that leads to `messages`.
    Child(Streams streams, const std::function<void(int)>& work);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// The child's ProcessEvents::stopRequested hears of it.
    void askToStop() const;
    [[nodiscard]] uint64_t residentBytes() const;
    /// Ends the child, and says how it went: "exit status 2", "Segmentation fault".
    std::string reap();

    Pipe messages;
    Pipe output;

private:
    int process = -1;
    bool leadsGroup;
};

/// The machine's memory, in bytes.
uint64_t installedMemory();

}  // namespace warplens
