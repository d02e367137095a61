// The settings of a run as a TOML table. A table holds only what differs from those it builds on.
#pragma once

#include "gui/lessons/toml_fields.h"

namespace warplens {

RunSettings readSettings(const TomlFields& fields, RunSettings base);
toml::table writeSettings(const RunSettings& settings, const RunSettings& base = {});

/// One number, or a list without the trailing ones that are `least`.
void writeCoordinates(toml::table& table, std::string_view key, Dim3 value, uint32_t least);

}  // namespace warplens
