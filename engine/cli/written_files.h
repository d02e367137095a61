// The files that a check on the command line leaves: its reports, and those of the program.
#pragma once

#include "engine/sandbox/scratch_folder.h"

#include <optional>
#include <span>

namespace warplens {

/// Copies these files of `from` into `folder`, which is made if need be. Files of the same names
/// are replaced. Gives the reason of a failure.
std::optional<std::string> copyFiles(const ScratchFolder& from, std::span<const std::string> files,
                                     const std::filesystem::path& folder);

/// The same for the PTX files alone.
std::optional<std::string> copyPtx(const ScratchFolder& from, const std::filesystem::path& folder);

/// A plain file is replaced whole or not at all. Gives the reason of a failure.
std::optional<std::string> writeFile(const std::string& path, std::string_view bytes);

/// Why writeFile would fail, as far as can be told without writing.
std::optional<std::string> writingProblem(const std::string& path);

/// "a.txt, b.txt and 3 more".
std::string listOfFiles(std::span<const std::string> files);

}  // namespace warplens
