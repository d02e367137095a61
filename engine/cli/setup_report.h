// What a lone kernel ran with, which of that was guessed, and whether its values were checked.
#pragma once

#include "engine/model/model.h"

namespace warplens {

std::vector<std::string> setupLines(const LoneSetup& setup, const Report& report);

}  // namespace warplens
