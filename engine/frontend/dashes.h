// Blog software prints both a minus sign and `--` as one long dash. Its neighbours tell which.
#pragma once

#include <string_view>

namespace warplens {

/// `before` is the repaired text so far. `rest` starts with the dash, of `length` bytes.
bool standsForDecrement(std::string_view before, std::string_view rest, size_t length);

}  // namespace warplens
