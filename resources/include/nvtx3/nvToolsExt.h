// Stands in for NVTX's header, which NVIDIA's wheels for the compiler do not hold. No profiler
// listens, so the calls do nothing.
#pragma once

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };

typedef uint64_t nvtxRangeId_t;

typedef struct {
    uint16_t version;
    uint16_t size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t messageType;
    union {
        const char* ascii;
    } message;
} nvtxEventAttributes_t;

#define WARPLENS_IGNORED(Result, name, ...)                                                        \
    static inline Result name(__VA_ARGS__) {                                                       \
        return (Result)0;                                                                          \
    }
WARPLENS_IGNORED(void, nvtxMarkA, const char* text)
WARPLENS_IGNORED(void, nvtxMarkEx, const nvtxEventAttributes_t* event)
WARPLENS_IGNORED(int, nvtxRangePushA, const char* text)
WARPLENS_IGNORED(int, nvtxRangePushEx, const nvtxEventAttributes_t* event)
WARPLENS_IGNORED(int, nvtxRangePop, void)
WARPLENS_IGNORED(nvtxRangeId_t, nvtxRangeStartA, const char* text)
WARPLENS_IGNORED(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t* event)
WARPLENS_IGNORED(void, nvtxRangeEnd, nvtxRangeId_t range)
WARPLENS_IGNORED(void, nvtxNameOsThreadA, uint32_t thread, const char* name)
#undef WARPLENS_IGNORED

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameOsThread nvtxNameOsThreadA
