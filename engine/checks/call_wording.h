// How mistakes in calls of the CUDA runtime are told.
#pragma once

#include "engine/checks/host_wording.h"

namespace warplens {

/// The source or the destination of a copy or a memset.
struct CopyEnd {
    Buffer buffer;
    uint64_t address = 0;
    uint64_t pitch = 0;
    bool isSource = false;

    [[nodiscard]] std::string_view role() const { return isSource ? "source" : "destination"; }
};

namespace wording {

Words nullArgument(std::string_view call, const CopyEnd& end);
Words freedArgument(std::string_view call, const CopyEnd& end);
Words pitchTooSmall(std::string_view call, const CopyEnd& end, uint64_t width);
Words pastTheEnd(std::string_view call, const CopyEnd& end, uint64_t bytes);
/// `label` is the direction that the call gives, and `fitting` the one that its pointers have.
/// `meant` is the direction that the copy's moment in the program suggests.
Words wrongDirection(std::string_view call, std::string_view label, std::string_view fitting,
                     const CopyEnd& wrongEnd, std::string_view meant);
Words notDeviceMemory(std::string_view call, const CopyEnd& end);
Words unsetOperand(std::string_view call, const CopyEnd& end);
Words notASymbol(std::string_view call);
Words noSuchDevice(std::string_view call, int wanted, uint32_t count);
Words outOfMemory(std::string_view call, uint64_t bytes, uint64_t available);
/// `what` is "stream" or "event".
Words badHandle(std::string_view call, std::string_view what);
Words otherDevicesStream(std::string_view kernel, int streamDevice, int device);
/// For a failure that its error's own text explains.
Words callFails(std::string_view call, std::string_view error, std::string_view why);

}  // namespace wording
}  // namespace warplens
