// Which files a process may touch, and what it knows of the user's environment. Landlock enforces
// the first; call_filter.h shuts the other ways out.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace warplens {

using Paths = std::vector<std::filesystem::path>;

/// A folder stands for all that is in it. Paths that lead nowhere are passed over.
struct FileRights {
    Paths readable;
    /// Taken out of `readable` again.
    Paths hidden;
    /// Plain files and folders can be made and removed here.
    Paths writable;
    /// These can be read, written and controlled, but none can be made.
    Paths devices;
};

/// Why this computer cannot confine a process. Empty where it can.
std::optional<std::string> sandboxProblem();

/// Landlock's version; 0 where the kernel has none.
int landlockVersion();

/// For good, and for the threads that start later. Root loses its privileges too.
/// Throws std::system_error.
void confineFiles(const FileRights& rights);

/// Replaces the environment by these NAME=VALUE entries, and wipes the old one from memory.
void replaceEnvironment(const std::vector<std::string>& entries);

/// Whether `path` is `folder` or lies in it, going by their spelling.
bool liesIn(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace warplens
