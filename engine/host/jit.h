// Links the program's object file into this process.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace warplens {

/// The address of a symbol of the C and C++ libraries, or null.
void* systemSymbol(const std::string& name);

/// Gives the addresses of `wanted`, which stay for the process's life. `resolve` is asked for
/// every symbol that the object needs. Throws Incomplete.
std::vector<void*> linkObject(std::span<const uint8_t> object,
                              const std::function<void*(const std::string&)>& resolve,
                              std::span<const std::string_view> wanted);

}  // namespace warplens
