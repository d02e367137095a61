// Where the files lie that the checker reads when it runs.
//
// They are found from the executable, so that a copied or installed tree works:
//
//     bin/warplens-check
//     share/warplens/clang/include   Clang's own headers
//     share/warplens/include         compatibility headers
//     share/warplens/cuda            a CUDA Toolkit, or a link to one
//     share/warplens/system          in the tarball, the C and C++ libraries' headers
#pragma once

#include <filesystem>
#include <string_view>

namespace warplens {

/// share/warplens.
std::filesystem::path dataFolder();

/// The first of $CUDA_PATH, share/warplens/cuda, /usr/local/cuda and the fetched toolkit that holds
/// the headers and libdevice of CUDA 12 or 13. Empty where none does.
std::filesystem::path toolkitFolder();

/// As CUDA_VERSION has it: 12060. 0 for a folder that holds no toolkit.
int toolkitVersion(const std::filesystem::path& folder);

/// Where --get-headers puts them, in the user's data folder.
std::filesystem::path fetchedToolkitFolder();

/// share/warplens/system; empty where the system's own headers are used.
std::filesystem::path bundledHeaders();

/// The bitcode of CUDA's device mathematics.
std::filesystem::path libdevicePath();

/// The compatibility header for an included name, whatever its folders and its case, since
/// Windows minds neither the case nor the kind of slash. Empty where there is none.
std::filesystem::path standInHeader(std::string_view name);

/// The user's cache folder for warplens, which need not exist. Empty where the user has no home.
std::filesystem::path cacheFolder();

}  // namespace warplens
