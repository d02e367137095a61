// The size of the largest source or header that is read.
#pragma once

#include <cstddef>

namespace warplens {

inline constexpr size_t mostSourceBytes = size_t{16} << 20;

}  // namespace warplens
