// Names the cause where pasted text is beyond repair, and Clang's errors would only confuse.
#pragma once

#include "engine/model/model.h"

#include <optional>
#include <vector>

namespace warplens {

Finding compileError(const std::string& file, uint32_t line, uint32_t column, std::string message,
                     std::string explanation);

/// For a file that is no text at all, or is UTF-16.
std::optional<Finding> diagnoseEncoding(const SourceFile& source);

/// The one cause behind the errors of a repaired source, where it can be told.
std::optional<Finding> diagnoseErrors(const SourceFile& source, const std::vector<Finding>& errors);

/// Puts a few words in front of the explanation, for the errors whose wording hides their cause.
void addHint(Finding& error);

/// For a repaired source that compiles and has neither a kernel nor main.
Finding diagnoseNothingToRun(const SourceFile& source);

}  // namespace warplens
