// The edit that puts a fragment's statements into a function.
#pragma once

#include "engine/model/model.h"

namespace warplens {

/// `statement` is where the first one stands that cannot be outside a function. A kernel gets a
/// parameter for each name that the fragment does not declare.
Offer wrapOffer(std::string_view text, size_t statement, bool inKernel);

}  // namespace warplens
