// Messages on a pipe: each is one FlatBuffer behind its 32-bit length.
#pragma once

#include "engine/model/model.h"

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace warplens {

template <typename Message> std::string encodeFrame(const Message& message) {
    flatbuffers::FlatBufferBuilder builder;
    builder.FinishSizePrefixed(Message::TableType::Pack(builder, &message));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

template <typename Body> Answer makeAnswer(uint64_t request, Body body) {
    Answer answer;
    answer.request = request;
    answer.body.Set(std::move(body));
    return answer;
}

/// Collects bytes as they come and hands out whole messages.
class FrameReader {
public:
    void append(std::string_view bytes) { pending.append(bytes); }

    /// Empty until a whole frame is there. Throws std::runtime_error on a damaged one.
    template <typename Message> std::optional<Message> next() {
        using Table = Message::TableType;
        constexpr size_t prefix = sizeof(flatbuffers::uoffset_t);
        constexpr flatbuffers::uoffset_t deepestNesting = 64;
        if (pending.size() < prefix) {
            return std::nullopt;
        }
        const auto* bytes = reinterpret_cast<const uint8_t*>(pending.data());
        const size_t size = prefix + flatbuffers::GetPrefixedSize(bytes);
        if (pending.size() < size) {
            return std::nullopt;
        }
        flatbuffers::Verifier verifier(bytes, size, deepestNesting, UINT32_MAX);
        if (!verifier.VerifySizePrefixedBuffer<Table>(nullptr)) {
            throw std::runtime_error("a damaged message arrived");
        }
        std::optional<Message> message(std::in_place);
        flatbuffers::GetSizePrefixedRoot<Table>(bytes)->UnPackTo(&*message);
        pending.erase(0, size);
        return message;
    }

private:
    std::string pending;
};

}  // namespace warplens
