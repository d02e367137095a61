// An unchecked trial on a GPU, as text.
#pragma once

#include "engine/model/model.h"

namespace warplens {

std::string trialText(const Trial& trial);

}  // namespace warplens
