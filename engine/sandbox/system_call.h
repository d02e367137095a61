// For system calls that must not fail.
#pragma once

#include <cerrno>
#include <system_error>

namespace warplens {

/// Throws std::system_error for a negative result.
inline int checked(long result, const char* what) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), what);
    }
    return static_cast<int>(result);
}

}  // namespace warplens
