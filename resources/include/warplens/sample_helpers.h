// The device choice and the timer that NVIDIA's samples take from their helper headers. A source
// gets only the names that it misses.
#pragma once

#include <time.h>

namespace __warplens {

inline int gpuGetMaxGflopsDeviceId() {
    return 0;
}

inline int findCudaDevice(int, const char**) {
    cudaSetDevice(0);
    return 0;
}

struct StopWatchInterface {
    double total = 0;
    double started = 0;
    bool running = false;

    static double milliseconds() {
        timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
    }
};

inline bool sdkCreateTimer(StopWatchInterface** timer) {
    *timer = new StopWatchInterface;
    return true;
}

inline bool sdkDeleteTimer(StopWatchInterface** timer) {
    delete *timer;
    *timer = nullptr;
    return true;
}

inline float sdkGetTimerValue(StopWatchInterface** timer) {
    const StopWatchInterface& watch = **timer;
    return watch.total + (watch.running ? watch.milliseconds() - watch.started : 0);
}

inline bool sdkStartTimer(StopWatchInterface** timer) {
    (*timer)->started = StopWatchInterface::milliseconds();
    (*timer)->running = true;
    return true;
}

inline bool sdkStopTimer(StopWatchInterface** timer) {
    (*timer)->total = sdkGetTimerValue(timer);
    (*timer)->running = false;
    return true;
}

inline bool sdkResetTimer(StopWatchInterface** timer) {
    (*timer)->total = 0;
    (*timer)->started = StopWatchInterface::milliseconds();
    return true;
}

// The old SDK's timers go by number. Their results suit the check macros.

inline StopWatchInterface** numberedTimer(unsigned number) {
    static StopWatchInterface watches[256];
    static StopWatchInterface* chosen;
    chosen = &watches[number % 256];
    return &chosen;
}

inline cudaError_t cutCreateTimer(unsigned* timer) {
    static unsigned count;
    **numberedTimer(*timer = ++count) = {};
    return cudaSuccess;
}

inline cudaError_t cutDeleteTimer(unsigned) {
    return cudaSuccess;
}

inline float cutGetTimerValue(unsigned timer) {
    return sdkGetTimerValue(numberedTimer(timer));
}

inline cudaError_t cutStartTimer(unsigned timer) {
    sdkStartTimer(numberedTimer(timer));
    return cudaSuccess;
}

inline cudaError_t cutStopTimer(unsigned timer) {
    sdkStopTimer(numberedTimer(timer));
    return cudaSuccess;
}

inline cudaError_t cutResetTimer(unsigned timer) {
    sdkResetTimer(numberedTimer(timer));
    return cudaSuccess;
}

}  // namespace __warplens
