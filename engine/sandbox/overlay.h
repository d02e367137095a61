// Lays the scratch folder over the working folder. A confined program that writes "out.txt" gets
// the file, and finds it again, while the working folder stays as it was.
//
// This is a courtesy and guards nothing: it stands in front of the C library's file functions, for
// the whole process, and whatever gets past it meets Landlock.
#pragma once

#include <filesystem>
#include <functional>

namespace warplens {

/// Hears of a file that the program was refused, by its whole path.
using RefusalListener = std::function<void(const std::filesystem::path& path, bool wouldChange)>;

/// From now on. `scratch` is canonical, or empty.
void overlayWorkingFolder(const std::filesystem::path& scratch, RefusalListener listener);

}  // namespace warplens
