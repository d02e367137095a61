// Where the files lie that the checker reads when it runs.
//
// They are found from the executable, so that a copied or installed tree works:
//
//     bin/warplens-check
//     share/warplens/clang/include   Clang's own headers
//     share/warplens/include         compatibility headers
//     share/warplens/cuda            a CUDA Toolkit, or a link to one
#pragma once

#include <filesystem>
#include <string_view>

namespace warplens {

/// share/warplens.
std::filesystem::path dataFolder();

/// The first of share/warplens/cuda, $CUDA_PATH and /usr/local/cuda that holds CUDA's headers and
/// libdevice. Empty where none does.
std::filesystem::path toolkitFolder();

/// The bitcode of CUDA's device mathematics.
std::filesystem::path libdevicePath();

/// The compatibility header for an included name, whatever its folders and its case, since
/// Windows minds neither the case nor the kind of slash. Empty where there is none.
std::filesystem::path standInHeader(std::string_view name);

/// The user's cache folder for warplens, which need not exist. Empty where the user has no home.
std::filesystem::path cacheFolder();

}  // namespace warplens
