// How the host's events and buffers are told.
#pragma once

#include "engine/model/model.h"

#include <QCoreApplication>

namespace warplens {

class HostWords {
    Q_DECLARE_TR_FUNCTIONS(HostWords)
public:
    /// "cudaMemcpy h_a → d_a", or in brief "copy h_a → d_a".
    static QString event(const HostStory& story, const HostEvent& told, bool isBrief = false);
    /// "Line 31, on thread 2 with GPU 1 chosen: …", with the error that the call returns.
    static QString sentence(const HostStory& story, const HostEvent& told);
    /// The pointer that an event is given.
    static QString use(const HostStory& story, const BufferUse& given);
    /// A few words for a buffer's own box; empty for Misuse::Fine.
    static QString misuse(const HostStory& story, const HostEvent& told, const BufferUse& given);
    /// "line 12 · empty". It `isLost` where no variable points at it any more.
    static QString state(const HostBuffer& buffer, int32_t moment, bool isLost);
    static QString bytes(uint64_t count);
    static QString thread(uint32_t number);
    static QString gpu(uint32_t number);
    /// "null" or "not set"; empty where it points at a buffer.
    static QString aim(Aim target);
};

}  // namespace warplens
