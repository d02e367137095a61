#include "engine/runtime/misuse.h"

#include <algorithm>

namespace warplens {
namespace {

using Kind = Buffer::Kind;

/// Work in another stream has the buffer too, and the host has not waited for that work.
bool isContested(const HostEvent& event, const BufferUse& use, const HostStory& before) {
    return std::ranges::any_of(before.events, [&](const HostEvent& other) {
        const bool isOver =
            other.awaitedAt >= 0 && std::cmp_less(other.awaitedAt, before.events.size());
        return other.stream >= 0 && other.stream != event.stream && !isOver &&
               std::ranges::any_of(other.uses, [&](const BufferUse& theirs) {
                   return theirs.aim == Aim::Buffer && theirs.buffer == use.buffer &&
                          (theirs.writes || use.writes);
               });
    });
}

Misuse ofFree(const Buffer& buffer) {
    if (buffer.freed) {
        return Misuse::Freed;
    }
    return buffer.kind == Kind::Device ? Misuse::OnGpu : Misuse::OnHost;
}

}  // namespace

void markMisuse(HostEvent& event, std::span<const Buffer> buffers, const Finding& finding,
                const HostStory& before) {
    for (size_t place = 0; place < buffers.size(); ++place) {
        BufferUse& use = event.uses[place];
        const Buffer& buffer = buffers[place];
        const bool isByHost = event.deed == HostDeed::Touch;
        // A kernel's finding names the line that allocated its array.
        const bool isMeant =
            isByHost || std::ranges::count(finding.relatedLines, buffer.made.line) != 0;
        const auto only = [](bool holds, Misuse misuse) { return holds ? misuse : Misuse::Fine; };
        const std::initializer_list<std::pair<std::string_view, Misuse>> byKind{
            {kinds::nullPointer, only(buffer.kind == Kind::Null, Misuse::NoMemory)},
            {kinds::useAfterFree, only(buffer.freed.has_value(), Misuse::Freed)},
            {kinds::hostPointerOnDevice, only(buffer.allocation == nullptr, Misuse::OnHost)},
            {kinds::devicePointerOnHost, Misuse::OnGpu},
            {kinds::wrongDevice, only(buffer.kind == Kind::Device && isMeant, Misuse::OtherGpu)},
            {kinds::outOfBounds, only(isMeant, Misuse::TooShort)},
            {kinds::uninitializedRead, only(isMeant, Misuse::Blank)},
            {kinds::unwrittenOutput, Misuse::Blank},
            {kinds::missingSync, only(isByHost || isContested(event, use, before), Misuse::InUse)},
            {kinds::invalidFree, ofFree(buffer)},
            {kinds::leak, Misuse::Leaked}};
        for (const auto& [kind, misuse] : byKind) {
            if (kind == finding.kind && use.misuse == Misuse::Fine) {
                use.misuse = misuse;
            }
        }
    }
}

}  // namespace warplens
