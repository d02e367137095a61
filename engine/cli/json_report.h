// The report that scripts read.
#pragma once

#include "engine/model/model.h"

namespace warplens {

std::string jsonReport(const Report& report);

}  // namespace warplens
