#include "engine/checks/sandbox_wording.h"

#include <fmt/format.h>

namespace warplens::wording {

Words refusedRead(std::string_view path) {
    return {fmt::format("The sandbox kept the program from reading {}", path),
            "A program may read its own folder, the include folders and the system's files."};
}

Words refusedChange(std::string_view path) {
    return {fmt::format("The sandbox kept the program from changing {}", path),
            "A program may write under a plain name, such as \"out.txt\". Those files go to a "
            "scratch folder, from which you can keep them."};
}

Words refusedInclude(std::string_view path) {
    return {fmt::format("The sandbox kept the compiler from reading {}", path),
            "A source may include from its own folder, the include folders and the system's."};
}

Words refusedProgram(std::string_view command) {
    return {command.empty()
                ? "The sandbox kept the program from starting another process"
                : fmt::format("The sandbox kept the program from running \"{}\"", command),
            "A program may start no other. The call failed, and the run went on."};
}

Words refusedNetwork() {
    return {"The sandbox kept the program from using the network",
            "A program may open no socket. The call failed, and the run went on."};
}

Words refusedSignal() {
    return {"The sandbox kept the program from sending a signal to another process",
            "A program may signal only itself. The call failed, and the run went on."};
}

}  // namespace warplens::wording
