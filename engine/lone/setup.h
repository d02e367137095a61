// Infers what the request leaves open of a lone kernel's launch and arguments.
#pragma once

#include "engine/frontend/compiler.h"
#include "engine/lone/draft.h"

namespace warplens::lone {

/// `written` may be null. Throws BadFormula for a choice that cannot be used.
Setup inferSetup(const Bench& bench, const Kernel& kernel, const WrittenLaunch* written);

/// The launch that another kernel needs for the same arguments, which it gets by name or else in
/// order. Throws BadFormula where its parameters do not fit.
LoneSetup setupLike(const Bench& bench, const Kernel& kernel, const LoneSetup& model);

}  // namespace warplens::lone
