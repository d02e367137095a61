// The options that set up a kernel which runs alone, and say what it should give.
#pragma once

#include "engine/model/model.h"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's own
class App;
}

namespace warplens {

void describeLoneOptions(CLI::App& app, Request& request);

}  // namespace warplens
