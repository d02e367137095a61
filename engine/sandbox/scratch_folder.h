// A temporary folder of the user's own, which goes with this object.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warplens {

class ScratchFolder {
public:
    struct Contents {
        /// The plain files, from the folder, in order.
        std::vector<std::string> files;
        uint64_t bytes = 0;
        /// Folders count too.
        size_t entries = 0;
    };

    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// Canonical. Empty where no folder could be made.
    [[nodiscard]] const std::filesystem::path& path() const { return folder; }
    /// Counting ends past `mostEntries`; folders nested too deep to walk count as that.
    [[nodiscard]] Contents contents(size_t mostEntries) const;
    /// The folder outlasts this object.
    void keep() { isKept = true; }

private:
    std::filesystem::path folder;
    bool isKept = false;
};

}  // namespace warplens
