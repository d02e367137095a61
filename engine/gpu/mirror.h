// An allocation's copy on the GPU. Its bytes travel only when the other side needs them.
#pragma once

#include "engine/gpu/driver.h"
#include "engine/memory/allocations.h"

namespace warplens::gpu {

class Mirror : public Storage::Remote {
public:
    /// With its bytes as they are now.
    static Mirror& of(Allocation& allocation);

    /// Gives the address of the bytes' states, as they are now; 0 where all are set.
    uint64_t states(Storage& storage);
    [[nodiscard]] uint64_t data() const { return dataBuffer.address() + skew; }
    void fetch(uint8_t* toData, uint8_t* toStates, uint64_t bytes) override;

private:
    DeviceBuffer dataBuffer;
    DeviceBuffer stateBuffer;
    /// Keeps the alignment that the program's own address has.
    uint64_t skew = 0;
    /// Where the states were when the bytes were last sent.
    Storage::Home sentFrom = Storage::Home::Both;
};

}  // namespace warplens::gpu
