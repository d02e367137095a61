// Reads a file that the command line names, which may be a pipe, and may never end.
#pragma once

#include <optional>
#include <string>

namespace warplens {

struct ReadSource {
    std::string text;
    /// A whole sentence that names the file.
    std::optional<std::string> problem;
};

ReadSource readSource(const std::string& path);

}  // namespace warplens
