// The report that scripts read.
#pragma once

#include "engine/model/model.h"
#include <optional>

namespace warplens {

std::string jsonReport(const Report& report, const std::optional<Trial>& trial);

}  // namespace warplens
