// A request's compiler options, as Clang's command line.
#pragma once

#include "engine/frontend/compiler.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warplens {

/// Only CUDA sources have a device side.
enum class Language : uint8_t { Cuda, Cpp, C };

/// By the file's ending, except that a file with kernels or launches is CUDA whatever its name.
Language languageOf(const SourceFile& source);

/// Says what is wrong with the request's sources and options, if anything is.
std::optional<std::string> optionProblem(const Request& request);

/// The command line but for the input file.
std::vector<std::string> clangArguments(const Request& request, Side side, Language language);

}  // namespace warplens
