#include "engine/checks/host_wording.h"

#include "engine/checks/naming.h"

#include <fmt/format.h>

namespace warplens::wording {
namespace {

using fmt::format;
using Kind = Remedy::Kind;

std::string elementOf(const HostTouch& touch) {
    const Buffer& buffer = touch.buffer;
    if (touch.elementBytes == 0 || (touch.address == buffer.start && buffer.size == touch.bytes)) {
        return buffer.called("memory");
    }
    const int64_t size = touch.elementBytes;
    const auto offset = static_cast<int64_t>(touch.address - buffer.start);
    const int64_t index = offset / size - static_cast<int64_t>(offset % size < 0);
    return buffer.name.empty() ? format("element {} of an array", index)
                               : format("{}[{}]", buffer.name, index);
}

std::string deed(const HostTouch& touch) {
    return format("The host {} {}", touch.writes ? "writes" : "reads", elementOf(touch));
}

/// "The host reads or writes through the pointer d, which"
std::string through(const Buffer& buffer) {
    return "The host reads or writes through " +
           (buffer.name.empty() ? "a pointer that" : format("the pointer {}, which", buffer.name));
}

std::string waitOfHost(const Overlap& work) {
    return format("Line {} only starts {}; the host goes on at once. It can come here before, "
                  "during or after that work, so the result depends on timing. Wait first, with "
                  "cudaDeviceSynchronize() or cudaStreamSynchronize().{}",
                  work.call.line, work.who,
                  work.gpu
                      ? format(" That work is on GPU {0}, and cudaDeviceSynchronize() waits only "
                               "for the current GPU, so it needs cudaSetDevice({0}) before it.",
                               *work.gpu)
                      : "");
}

std::string waitOfStream(const Overlap& earlier, const Overlap& later) {
    const bool oneIsNonBlocking = earlier.inNonBlockingStream || later.inNonBlockingStream;
    if (oneIsNonBlocking && (earlier.inDefaultStream || later.inDefaultStream)) {
        const Overlap& apart = earlier.inDefaultStream ? later : earlier;
        const Overlap& plain = earlier.inDefaultStream ? earlier : later;
        return format("Line {} puts {} into a non-blocking stream, and {} on line {} goes into the "
                      "default stream. These two do not wait for each other. Use one stream for "
                      "both, wait in between, or create the stream without cudaStreamNonBlocking.",
                      apart.call.line, apart.who, plain.who, plain.call.line);
    }
    const std::string facts =
        earlier.call == later.call
            ? format("Line {} runs more than once, and puts {} into a different stream each time",
                     later.call.line, later.who)
            : format("Line {} puts {} into one stream, and line {} puts {} into another",
                     earlier.call.line, earlier.who, later.call.line, later.who);
    return facts + ". Streams do not wait for each other, though with little data the first is "
                   "often done in time. Use one stream for both, or order them with "
                   "cudaEventRecord and cudaStreamWaitEvent.";
}

}  // namespace

Words hostOutOfBounds(const HostTouch& touch) {
    const Buffer& buffer = touch.buffer;
    const std::string name = buffer.called("the array");
    std::string origin;
    if (buffer.made.line != 0) {
        origin =
            format("Line {} allocates {} for it", buffer.made.line, counted(buffer.size, "byte"));
        origin += touch.elementBytes > 1
                      ? format(", and one element takes {}. ", touch.elementBytes)
                      : ". ";
    }
    return {touch.elementBytes == 0
                ? format("The host {} {} at {}, which has room for {}",
                         touch.writes ? "writes" : "reads", counted(touch.bytes, "byte"), name,
                         buffer.room(touch.address))
                : format("{}; {} has {}", deed(touch), name,
                         counted(buffer.size / touch.elementBytes, "element")),
            format("{}A real run seldom stops here: it {} whatever lies beside the array, and the "
                   "damage shows later, or not at all.",
                   origin, touch.writes ? "overwrites" : "reads"),
            {buffer.made},
            {std::to_string(buffer.start)}};
}

Words hostUseAfterFree(const HostTouch& touch) {
    const Place freed = touch.buffer.freed.value_or(Place{});
    return {format("{} after it has been freed", deed(touch)),
            format("{} frees this memory. The old values often stay there for a while, so most of "
                   "the output can look right until something else reuses it. Free it after its "
                   "last use.",
                   freed.line != 0 ? format("Line {}", freed.line) : "A library"),
            {freed, touch.buffer.made},
            {std::to_string(freed.line)},
            {},
            {{Kind::FreeLater, freed}}};
}

Words deviceMemoryOnHost(const Buffer& buffer) {
    if (buffer.kind == Buffer::Kind::Symbol) {
        return {format("The host uses {}, which lives on the GPU", buffer.called("a variable")),
                "In host code, the name of a __device__ or __constant__ variable stands for a "
                "placeholder that kernels never see. Move its value with cudaMemcpyToSymbol and "
                "cudaMemcpyFromSymbol, or declare it __managed__.",
                {},
                {"symbols"}};
    }
    const Place copy = buffer.allocation->addressCopiedBack;
    const bool isInside = buffer.name.find_first_of(".>[") != std::string::npos;
    return {through(buffer) + " points to GPU memory",
            format("Line {} allocates this memory on the GPU, where host code cannot reach it, so "
                   "the program crashes. Move the values with cudaMemcpy, or allocate with "
                   "cudaMallocManaged.{}",
                   buffer.made.line,
                   likelyCause(
                       copy.line == 0 || !isInside
                           ? ""
                           : format("a shallow copy. Line {} brings back this address, but not the "
                                    "data that it points to, which needs a cudaMemcpy of its own.",
                                    copy.line))),
            {buffer.made},
            {},
            {},
            {{Kind::Managed, buffer.made}}};
}

Words hostNullPointer(const Buffer& buffer) {
    return {through(buffer) + (buffer.isUnset ? " was never set" : " is null"),
            "The program crashes here. The pointer was never given an address, or the call that "
            "should have given one failed."};
}

Words unwrittenOutput(const HostTouch& touch, const Allocation& source, uint64_t offset,
                      Place copy) {
    const std::string name = source.name.empty() ? "the GPU's array" : source.name;
    Words words{
        format("The host uses {}, which nothing has written", elementOf(touch)), {}, {copy}};
    if (copy.line != 0) {
        words.explanation = format("Line {} copies it from {}. ", copy.line, name);
    }
    if (const std::optional<LastWriter>& writer = source.lastWriter) {
        const Cause cause = writer->causeOfGap(offset);
        words.remedies = cause.remedies;
        words.explanation +=
            format("The kernel {}, launched on line {}, writes other elements, but no thread "
                   "writes {}[{}].{}",
                   writer->kernel, writer->launchPlace.line, writer->name,
                   offset / writer->elementBytes, likelyCause(cause.text));
        words.related.insert(words.related.end(), {writer->launchPlace, writer->store});
    } else {
        words.explanation += format("No kernel, copy or cudaMemset has put a value there since "
                                    "line {} allocated it.",
                                    source.made.line);
        words.related.push_back(source.made);
    }
    words.explanation += "\n\nOn a real GPU the value is a leftover: often 0, or even the right "
                         "answer from an earlier run.";
    return words;
}

Words shortDownload(const HostTouch& touch, Place copy, uint64_t bytes) {
    return {format("The host uses {}, which nothing has written", elementOf(touch)),
            format("Line {} copies only the first {} of the array.{}", copy.line,
                   counted(bytes, "byte"),
                   likelyCause(format("the copy is given an element count where bytes are due. It "
                                      "needs {} times the sizeof of an element.",
                                      bytes))),
            {copy},
            {},
            {},
            {{Kind::ByteCount, copy}}};
}

Words wrongFree(std::string_view how, std::string_view rightWay, const Buffer& buffer,
                uint64_t address) {
    const std::string name = buffer.called("a pointer");
    if (buffer.freed) {
        return {format("{} frees {} a second time", how, buffer.called("memory")),
                format("Line {} has freed it already. Two pointers may hold the same address, or "
                       "an object that owns the memory may have been copied.",
                       buffer.freed->line),
                {*buffer.freed, buffer.made},
                {"twice"}};
    }
    if (rightWay.empty()) {
        return {format("{} is given {}, which was not allocated", how, name),
                !buffer.hasSize()
                    ? "It points to nothing that the program allocated. It may never have been set."
                    : "It points to a variable, which needs no freeing."};
    }
    if (address != buffer.start) {
        return {
            format("{} is given {}, which does not point to the start of its memory", how, name),
            format("Line {} allocated the memory, and the pointer has moved by {} bytes since. "
                   "Keep the original pointer, and free that.",
                   buffer.made.line, static_cast<int64_t>(address - buffer.start)),
            {buffer.made}};
    }
    // A single element that is freed as an array was probably meant to be one.
    const bool meansArray = how == "delete[]" && rightWay == "delete";
    std::vector<Remedy> remedies;
    if (!meansArray) {
        remedies.push_back({.kind = Kind::FreeWith, .name = std::string(rightWay)});
    }
    return {format("{} is the wrong way to free {}; it needs {}", how, buffer.called("this memory"),
                   rightWay),
            format("Line {} allocated it. Each way of allocating has its own way of freeing: "
                   "cudaMalloc and cudaFree, cudaMallocHost and cudaFreeHost, malloc and free, new "
                   "and delete, new[] and delete[].{}",
                   buffer.made.line,
                   meansArray
                       ? " If an array was meant, the allocation is wrong: new T(n) makes one "
                         "element, and new T[n] makes n."
                       : ""),
            {buffer.made},
            {format("{} {}", how, rightWay)},
            {},
            remedies};
}

Words missingSync(std::string_view memory, const Overlap& earlier, const Overlap& later) {
    const bool byHost = later.who.empty();
    const char* doing = earlier.writes ? "writing" : "reading";
    const char* verb = later.writes ? "writes" : "reads";
    return {format("{} {} {} while {} may still be {} it",
                   byHost ? "The host" : sentence(later.who), later.frees ? "frees" : verb,
                   memory.empty() ? "memory" : memory, earlier.who, doing),
            byHost ? waitOfHost(earlier) : waitOfStream(earlier, later),
            {earlier.access, earlier.call, later.call},
            {format("{} {}", earlier.call.line, later.call.line)},
            {},
            {{byHost ? Kind::HostWait : Kind::StreamWait, earlier.call,
              byHost ? later.access : later.call}}};
}

Words lostPrintout() {
    return {"The program ends without waiting for this kernel, so what it prints is lost",
            "A kernel's printf goes into a buffer, which comes out when the host waits for the "
            "GPU. Call cudaDeviceSynchronize() after the launch.",
            {},
            {},
            {},
            {{Kind::HostWait}}};
}

Words leak(const Allocation& first, uint64_t count, uint64_t bytes) {
    const std::string name = first.name.empty() ? "The memory" : first.name;
    return {count == 1 ? format("{} is never freed", name)
                       : format("{} is allocated again and again without being freed", name),
            format("{} of GPU memory stay taken until the program ends. In a loop or a long "
                   "program, that uses up the GPU's memory. Call cudaFree after the last use.",
                   counted(bytes, "byte")),
            {},
            {},
            {},
            {{Kind::AddFree}}};
}

Words stackOverflow(std::string_view array, uint64_t bytes) {
    return {"The host's stack overflows",
            array.empty()
                ? "The stack holds about 8 MB. Allocate large arrays with malloc, new or "
                  "std::vector, and check that every recursion ends."
                : format("The stack holds about 8 MB for all local variables, and {} alone takes "
                         "{} MB. Allocate large arrays with malloc, new or std::vector.",
                         array, bytes >> 20)};
}

Words hostSpin() {
    return {"The host never leaves this loop",
            "Nothing in the loop changes its condition, so it stays true for ever. A value that a "
            "kernel sets in GPU memory reaches the host only through a copy."};
}

Words hostCrash(Crash crash) {
    switch (crash) {
    case Crash::Arithmetic:
        return {"The host divides an integer by zero", "The program crashes here."};
    case Crash::Abort:
        return {"The program aborts",
                "A failed assert, an exception that nothing catches, or abort() ends it here. "
                "Its output may say which."};
    case Crash::BadInstruction:
        return {"The host comes to code that should never be reached", "The program crashes here."};
    case Crash::BadAddress:
        break;
    }
    return {"The host reads or writes through a pointer that points to nothing",
            "The program crashes here. The pointer may never have been set, or an index may be "
            "far outside its array."};
}

Words hostDeadlock(std::vector<Place> others) {
    return {"The host waits here for ever",
            "Every host thread is waiting, so none is left to end the wait. A mutex may be locked "
            "twice or in two orders, or a barrier may count more threads than come to it.",
            std::move(others)};
}

}  // namespace warplens::wording
