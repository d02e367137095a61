// Compiles one side of one source, trying again for as long as its errors can be answered.
#pragma once

#include "engine/frontend/clang_unit.h"
#include "engine/frontend/compiler.h"

namespace warplens {

/// `source` has had its text repaired. The unit's adjustments include the supplements.
Unit compileSource(const Request& request, const SourceFile& source, Side side,
                   llvm::LLVMContext& context, std::string_view definitions);

}  // namespace warplens
