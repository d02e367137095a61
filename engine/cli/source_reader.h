// Reads a file that the command line names, which may be a pipe, and may never end.
#pragma once

#include <optional>
#include <string>

#include <filesystem>

namespace warplens {

struct ReadSource {
    std::string text;
    /// A whole sentence that names the file.
    std::optional<std::string> problem;
};

ReadSource readSource(const std::string& path);

/// By its ending; a header is none.
bool isNamedAsSource(const std::filesystem::path& path);

}  // namespace warplens
