// Precompiled headers in the user's cache, which turn a second of parsing into milliseconds.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warplens {

/// The precompiled form of `text` under these arguments, built now if the cache lacks it.
/// Empty where the text does not compile or the cache cannot be written.
///
/// It continues the precompiled header `base`, unless that is empty. All programs share CUDA's
/// own headers in this way, and a new set of includes costs only its own parsing.
std::filesystem::path precompiledHeader(const std::vector<std::string>& arguments,
                                        const std::filesystem::path& base, const std::string& text);

/// Removes the files that were used longest ago, until the rest fit into `bytes`.
void evictHeaders(const std::filesystem::path& folder, uintmax_t bytes);

}  // namespace warplens
