// A run as a file, which the window opens with no engine and no GPU.
#pragma once

#include "engine/model/model.h"
#include "engine/model/saved_run_generated.h"

namespace warplens {

using SavedRun = wire::SavedRunT;

inline constexpr uint32_t savedRunFormat = 1;

inline std::string encodeSavedRun(const SavedRun& run) {
    flatbuffers::FlatBufferBuilder builder;
    wire::FinishSavedRunBuffer(builder, wire::SavedRun::Pack(builder, &run));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

}  // namespace warplens
