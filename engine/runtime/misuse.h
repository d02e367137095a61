// Says which of the buffers that an event is given a finding is about.
#pragma once

#include "engine/checks/host_wording.h"

namespace warplens {

/// `buffers` are as the event found them, one for each of its uses. `before` is the story up to it.
void markMisuse(HostEvent& event, std::span<const Buffer> buffers, const Finding& finding,
                const HostStory& before);

}  // namespace warplens
