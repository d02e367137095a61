#include "engine/sandbox/scratch_folder.h"

#include <algorithm>
#include <cstdlib>

namespace warplens {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
    std::error_code error;
    std::string pattern = fs::canonical(fs::temp_directory_path(error), error) / "warplens-XXXXXX";
    if (!error && mkdtemp(pattern.data()) != nullptr) {
        folder = pattern;
    }
}

ScratchFolder::~ScratchFolder() {
    if (std::error_code ignored; !isKept && !folder.empty()) {
        fs::remove_all(folder, ignored);
    }
}

ScratchFolder::Contents ScratchFolder::contents(size_t mostEntries) const {
    constexpr int deepest = 12;
    Contents found;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end;
         entry != end && found.entries <= mostEntries; entry.increment(error)) {
        found.entries += entry.depth() < deepest ? 1 : mostEntries + 1;
        if (const uintmax_t size = entry->file_size(error); !error) {
            found.bytes += size;
            found.files.push_back(entry->path().lexically_relative(folder));
        }
    }
    std::ranges::sort(found.files);
    return found;
}

}  // namespace warplens
