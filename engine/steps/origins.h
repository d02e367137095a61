// Follows one stored value back, through shared memory and shuffles, to the launch's inputs.
#pragma once

#include "engine/steps/lineage.h"

namespace warplens {

class OriginsRecorder : public Lineage {
public:
    using Lineage::Lineage;

    Reply answer() override;

private:
    void wrote(uint32_t value, bool beginsAccess) override;
    void listValues(Origins& origins, uint32_t root);
    void listInputs(Origins& origins, uint32_t root);

    std::optional<uint32_t> asked;
    uint64_t writesSeen = 0;
    bool accessIsCounted = false;
};

}  // namespace warplens
