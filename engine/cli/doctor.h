// The commands that look after an installation.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// Says what was found and what to do about the rest. Gives 0 where programs can be checked.
int doctor(const Request& options);

/// Fetches CUDA's headers into the user's data folder. Returns only on failure.
int getHeaders();

}  // namespace warplens
