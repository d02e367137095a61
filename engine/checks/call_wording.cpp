#include "engine/checks/call_wording.h"

#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens::wording {
namespace {

using fmt::format;
using Kind = Remedy::Kind;

constexpr std::string_view refused = "The call does nothing but return an error.";

/// "the source (h_a)" or "the source".
std::string apposed(const CopyEnd& end) {
    return end.buffer.name.empty() ? format("the {}", end.role())
                                   : format("the {} ({})", end.role(), end.buffer.name);
}

}  // namespace

Words nullArgument(std::string_view call, const CopyEnd& end) {
    return {format("{} of {} {}", sentence(apposed(end)), call,
                   end.buffer.isUnset ? "was never set" : "is null"),
            format("The pointer has not been given an allocation's address yet: the allocation "
                   "comes later, or failed, or set only a copy of the pointer. {}",
                   refused),
            {},
            {end.buffer.called()}};
}

Words freedArgument(std::string_view call, const CopyEnd& end) {
    const Place freed = end.buffer.freed.value_or(Place{});
    return {format("{} of {} has been freed", sentence(apposed(end)), call),
            format("Line {} frees this memory. {}", freed.line,
                   end.buffer.allocation != nullptr
                       ? refused
                       : "A vector frees its memory when it grows or ends, and a temporary one "
                         "ends with its statement. The old values often stay there for a while, "
                         "so the result can look right."),
            {freed, end.buffer.made},
            {std::to_string(freed.line)},
            {},
            {{Kind::FreeLater, freed}}};
}

Words pitchTooSmall(std::string_view call, const CopyEnd& end, uint64_t width) {
    return {
        format("In {}, the pitch of {} is {}, less than a row's {}", call, apposed(end), end.pitch,
               counted(width, "byte")),
        format("A pitch is the distance from one row to the next, in bytes, not in elements. {}",
               refused),
        {},
        {},
        {},
        {{.kind = Kind::Pitch, .axes = {end.isSource ? 3U : 1U}}}};
}

Words pastTheEnd(std::string_view call, const CopyEnd& end, uint64_t bytes) {
    const Buffer& buffer = end.buffer;
    const uint64_t room = buffer.room(end.address);
    std::string text;
    std::vector<Remedy> remedies;
    if (buffer.made.line != 0) {
        text = format("Line {} makes room for {}", buffer.made.line, counted(buffer.size, "byte"));
        text += room == buffer.size ? ". "
                                    : format(", and the pointer is {} bytes into them. ",
                                             static_cast<int64_t>(end.address - buffer.start));
    }
    if (buffer.mayBePointerItself() && bytes > 16) {
        text += "That is the size of a pointer: an & before it may be one too many. ";
    } else if (buffer.name.ends_with("[0]") && room != 0 && bytes % room == 0) {
        text += "If this is the first of several rows: rows that are allocated one by one do not "
                "lie end to end, so each needs a copy of its own. ";
    } else if (room != 0 && (bytes == 4 * room || bytes == 8 * room)) {
        text += format("The call asks for exactly {} times as much, so one of the two sizes "
                       "probably counts elements instead of bytes, or has sizeof twice. ",
                       bytes / room);
        remedies.push_back({Kind::ByteCount, buffer.made});
    }
    text += buffer.allocation != nullptr
                ? refused
                : format("Nothing checks this on a real run, which {} whatever lies behind.",
                         end.isSource ? "reads" : "overwrites");
    return {format("{} {} {}, but {} has only {}", call, end.isSource ? "reads" : "writes",
                   counted(bytes, "byte"), apposed(end), room),
            text,
            {buffer.made},
            {format("{} {}", bytes, room)},
            {},
            remedies};
}

Words wrongDirection(std::string_view call, std::string_view label, std::string_view fitting,
                     const CopyEnd& wrongEnd, std::string_view meant) {
    std::vector<Remedy> remedies;
    if (meant == fitting) {
        remedies.push_back({.kind = Kind::Direction, .name = std::string(fitting)});
    } else if (meant == label) {
        remedies.push_back({Kind::SwapEnds});
    }
    const bool onDevice = wrongEnd.buffer.kind == Buffer::Kind::Device;
    return {
        format("{} is told {}, but {} is {} memory", call, label, apposed(wrongEnd),
               onDevice ? "GPU" : "not GPU"),
        format("The destination comes first and the source second, and these two pointers "
               "would need {}. Either the direction is wrong, or the pointers are. {}",
               fitting,
               onDevice ? "A real GPU may forgive this, but CUDA does not promise it." : refused),
        {wrongEnd.buffer.made},
        {},
        {},
        remedies};
}

Words notDeviceMemory(std::string_view call, const CopyEnd& end) {
    if (end.buffer.kind == Buffer::Kind::Symbol) {
        return {format("In {}, {} is a GPU variable's name, not its address", call, apposed(end)),
                format("Host code reaches a __device__ or __constant__ variable with "
                       "cudaMemcpyToSymbol and cudaMemcpyFromSymbol, or gets its address from "
                       "cudaGetSymbolAddress. {}",
                       refused)};
    }

    return {format("{} of {} is not GPU memory", sentence(apposed(end)), call),
            format("{} {}",
                   end.buffer.mayBePointerItself()
                       ? "It is the address of a host variable: an & before it may be one too many."
                       : "It has to be a pointer that cudaMalloc has set.",
                   refused),
            {end.buffer.made}};
}

Words unsetOperand(std::string_view call, const CopyEnd& end) {
    return {
        format("{} reads elements of {} that nothing has set", call,
               end.buffer.called("an operand")),
        format("cudaMalloc does not clear memory.{}",
               end.isSource ? "" : " The call adds to or scales what its result already holds."),
        {end.buffer.made}};
}

Words notASymbol(std::string_view call) {
    return {format("{} is not given a GPU variable", call),
            format("It takes a __device__ or __constant__ variable by its plain name: with no & "
                   "before it, and not in quotes. Memory from cudaMalloc needs cudaMemcpy. {}",
                   refused),
            {},
            {},
            {},
            {{Kind::SymbolName}}};
}

Words noSuchDevice(std::string_view call, int wanted, uint32_t count) {
    Words words{
        format("{} asks for GPU {}, but {}", call, wanted,
               count == 1 ? "there is only GPU 0" : format("the GPUs are 0 to {}", count - 1)),
        "GPUs are numbered from 0. The call fails, and the program goes on with the GPU "
        "that it had."};
    if (wanted > 0 && wanted < 8) {
        words.explanation += format("\n\nIf the program is meant for {0} GPUs, run it with that "
                                    "many; on the command line, with --gpus {0}.",
                                    wanted + 1);
        words.offers.push_back({.label = format("Run with {} GPUs", wanted + 1),
                                .gpus = static_cast<uint32_t>(wanted + 1)});
    }
    return words;
}

Words outOfMemory(std::string_view call, uint64_t bytes, uint64_t available) {
    return {format("{} asks for {}, and only {} are free", call, counted(bytes, "byte"), available),
            bytes >> 63 != 0 ? "The size was negative, which turns into a huge number. A product "
                               "of ints may have overflowed."
                             : "The call fails, and gives no memory."};
}

Words badHandle(std::string_view call, std::string_view what) {
    return {
        format("{} is given {} {} that does not exist", call, what == "event" ? "an" : "a", what),
        format("It was never created, or has been destroyed. {}", refused)};
}

Words otherDevicesStream(std::string_view kernel, int streamDevice, int device) {
    return {
        format("{} is launched on GPU {}, into a stream of GPU {}", kernel, device, streamDevice),
        format("A stream belongs to the GPU that was current when it was created. Call "
               "cudaSetDevice({}) before the launch. As it is, the kernel does not run.",
               streamDevice)};
}

Words callFails(std::string_view call, std::string_view error, std::string_view why) {
    return {format("{} fails: {}", call, error), std::string(why)};
}

}  // namespace warplens::wording
