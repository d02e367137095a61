// The names that can be supplied, and what supplies each.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warplens {

struct KnownName {
    /// The header that declares it, with its brackets, or empty.
    std::string header;
    /// C++ text, or empty.
    std::string definition;
    /// For the user.
    std::string description;
    /// The header declares it in namespace std.
    bool inStd = false;
};

std::optional<KnownName> knownName(const std::string& name);

/// For a field that cudaDeviceProp has lost.
std::optional<KnownName> knownProperty(std::string_view name);

}  // namespace warplens
