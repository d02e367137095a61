// Both sides of a program, each compiled in a child of its own, at the same time.
#pragma once

#include "engine/cli/limits.h"
#include "engine/frontend/compiler.h"
#include "engine/model/frames.h"

#include <filesystem>
#include <optional>

namespace warplens {

class Compilation {
public:
    explicit Compilation(const Request& request);

    /// Whether compiling for this request now would give the same.
    [[nodiscard]] bool serves(const Request& request) const;
    void addPipes(std::vector<Pipe*>& pipes);
    /// Takes what has arrived. True once nothing more will.
    bool advance();

    // The rest is for a compilation that is over.

    /// Its status is Running where there is something to run. Its findings are then notes.
    [[nodiscard]] const Report& report() const { return outcome; }
    [[nodiscard]] const Translation& device() const { return deviceSide.translation; }
    /// Null for a lone kernel.
    [[nodiscard]] const Translation* host() const;

private:
    struct Part {
        std::optional<Child> child;
        limits::Watch watch;
        FrameReader reader;
        Translation translation;
    };

    void receive(Part& part);
    void conclude();

    std::string key;
    uint64_t mostBytes;
    Part deviceSide;
    Part hostSide;
    Report outcome;
    bool isOver = false;
    std::filesystem::file_time_type startOnDisk = std::filesystem::file_time_type::clock::now();
};

}  // namespace warplens
