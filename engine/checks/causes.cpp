#include "engine/checks/causes.h"

namespace warplens {

std::string causeOfGaps(const Allocation& /*allocation*/) {
    return {};
}

}  // namespace warplens
