// A folder for a test's files, which goes with this object.
#pragma once

#include "engine/sandbox/scratch_folder.h"

#include <fstream>

namespace warplens {

class Scratch {
    ScratchFolder folder;

public:
    /// Gives the file's path. Folders in `name` are made.
    // NOLINTNEXTLINE(modernize-use-nodiscard): the path is not always needed
    std::string write(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream(path / name) << text;
        return path / name;
    }

    std::filesystem::path path = folder.path();
};

}  // namespace warplens
