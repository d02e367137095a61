#include "engine/runtime/host_recorder.h"

#include "engine/runtime/misuse.h"

namespace warplens {
namespace {

constexpr uint32_t eventsPerLine = 8;
constexpr size_t mostEvents = 1000;

HostDeed deedOf(std::string_view call) {
    static constexpr auto deeds = std::to_array<std::pair<std::string_view, HostDeed>>({
        {"cudaMalloc", HostDeed::Allocate},
        {"cudaHostAlloc", HostDeed::Allocate},
        {"cudaFree", HostDeed::Free},
        {"cudaDeviceReset", HostDeed::Free},
        {"cudaMemcpy", HostDeed::Copy},
        {"cudaMemset", HostDeed::Fill},
        {"Synchronize", HostDeed::Wait},
        {"cudaEventRecord", HostDeed::Record},
        {"cudaStreamWaitEvent", HostDeed::StreamWait},
        {"cudaSetDevice", HostDeed::ChooseDevice},
    });
    for (const auto& [part, deed] : deeds) {
        if (call.find(part) != std::string_view::npos) {
            return deed;
        }
    }
    return HostDeed::Call;
}

}  // namespace

HostRecorder::HostRecorder(bool wanted, const HostSites& hostSites, const Threads& hostThreads,
                           HostMemory& hostMemory, Reporter& results)
    : isOn(wanted), sites(hostSites), threads(hostThreads), memory(hostMemory), reporter(results),
      ledger(story, memory, threads) {
    if (isOn) {
        hostMemory.recorder = this;
        reporter.beforeReport = [this](bool isLast) { send(isLast); };
    }
}

HostRecorder::OpenCall* HostRecorder::openCall() {
    const auto own = open.find(threads.current().number);
    return own == open.end() || own->second.empty() ? nullptr : &own->second.back();
}

HostRecorder::OpenCall HostRecorder::start(HostDeed deed, std::string_view name) const {
    OpenCall call;
    call.event.deed = deed;
    call.event.name = name;
    call.event.line = sites[threads.site].line;
    call.event.thread = threads.current().number;
    const auto device = devices.find(call.event.thread);
    call.event.device = device == devices.end() ? 0 : device->second;
    return call;
}

void HostRecorder::beginCall(std::string_view name, int device) {
    if (isOn) {
        devices[threads.current().number] = device;
        open[threads.current().number].push_back(start(deedOf(name), name));
    }
}

void HostRecorder::endCall(std::string_view error, int device) {
    if (OpenCall* call = openCall()) {
        call->event.error = error;
        call->event.device = devices[call->event.thread] = device;
        OpenCall ended = std::move(*call);
        open[ended.event.thread].pop_back();
        close(std::move(ended));
    }
}

void HostRecorder::addUse(OpenCall& call, const Buffer& buffer, uint64_t address, uint64_t bytes,
                          bool reads, bool writes) {
    BufferUse& use = call.event.uses.emplace_back();
    use.aim = buffer.kind == Buffer::Kind::Null && !buffer.isUnset ? Aim::Null
                                                                   : aimOutside(buffer, address);
    use.name = buffer.name;
    use.offset = buffer.hasSize() ? static_cast<int64_t>(address - buffer.start) : 0;
    use.bytes = bytes;
    use.reads = reads;
    use.writes = writes;
    call.buffers.push_back(buffer);
}

void HostRecorder::uses(const Buffer& buffer, uint64_t address, uint64_t bytes, bool reads,
                        bool writes, std::string parameter) {
    constexpr size_t mostUses = 16;
    if (OpenCall* call = openCall(); call != nullptr && call->buffers.size() < mostUses) {
        addUse(*call, buffer, address, bytes, reads, writes);
        call->event.uses.back().parameter = std::move(parameter);
    }
}

void HostRecorder::blames(uint64_t address, Misuse misuse) {
    OpenCall* call = openCall();
    for (size_t place = 0; call != nullptr && place < call->buffers.size(); ++place) {
        if (BufferUse& use = call->event.uses[place];
            call->buffers[place].start + use.offset == address) {
            use.misuse = misuse;
        }
    }
}

void HostRecorder::allocates(void** result) {
    const OpenCall* call = openCall();
    if (call == nullptr || !hasRoom(call->event.line)) {
        return;
    }
    const auto holder = reinterpret_cast<uint64_t>(result);
    const auto address = reinterpret_cast<uint64_t>(*result);
    const std::string name = sites.nameOf(threads.site, 0);
    const Buffer buffer = memory.locate(address, ledger.nameAt(holder, name));
    ledger.list(buffer);
    ledger.watch(holder, name, {}, false);
    uses(buffer, address, buffer.size, false, false);
}

bool HostRecorder::launches(const std::string& kernel) {
    if (OpenCall* call = openCall()) {
        call->event.deed = HostDeed::Launch;
        call->event.name = kernel;
        call->event.launch = static_cast<int32_t>(reporter.launchCount());
    }
    return isOn;
}

void HostRecorder::queues(const Stream& stream, std::optional<Stamp> work) {
    if (OpenCall* call = openCall()) {
        call->stream = &stream;
        call->work = work;
    }
}

void HostRecorder::awaits(const Clock& clock) {
    if (OpenCall* call = openCall()) {
        call->awaited.join(clock);
    }
}

void HostRecorder::marks(const void* marker) {
    if (OpenCall* call = openCall()) {
        call->marker = marker;
    }
}

void HostRecorder::createsStream(const Stream& stream, const void* result) {
    if (isOn && streams.size() < mostEvents) {
        const int32_t place = placeOf(stream);
        story.streams[place].name =
            ledger.nameAt(reinterpret_cast<uint64_t>(result), sites.nameOf(threads.site, 0));
    }
}

int32_t HostRecorder::placeOf(const Stream& stream) {
    const auto [known, isNew] = streams.try_emplace(&stream, story.streams.size());
    if (isNew) {
        story.streams.push_back(
            {{}, static_cast<uint32_t>(stream.device), {}, stream.kind == Stream::Kind::Legacy});
    }
    return known->second;
}

void HostRecorder::pointerSet(uint64_t address, uint32_t site) {
    const HostSite& own = sites[site];
    if (!isOn || !hasRoom(own.line)) {
        return;
    }
    uint64_t value = 0;
    const bool isOwnLocal = own.variableBytes != 0;
    if (const Buffer home = memory.locate(address);
        !isOwnLocal && (!home.hasSize() || home.kind == Buffer::Kind::Device || home.freed ||
                        home.room(address) < sizeof value)) {
        return;
    }
    std::memcpy(&value, reinterpret_cast<const void*>(address), sizeof value);
    const Buffer target = memory.locate(value, ledger.nameAt(address, own.names[0]));
    const bool isNew = target.kind == Buffer::Kind::Heap && !target.freed && own.line != 0 &&
                       target.made.line == own.line && !ledger.placeOf(target) &&
                       ledger.list(target);
    const bool hasMoved = ledger.watch(address, own.names[0], own.names[1], isOwnLocal);
    // A parameter has no line, and a swap sets two pointers at once.
    if (own.line == 0 || !hasMoved || target.isUnset) {
        return;
    }
    OpenCall call = start(isNew ? HostDeed::Allocate : HostDeed::Point, {});
    call.event.line = own.line;
    addUse(call, target, value, isNew ? target.size : 0, false, false);
    close(std::move(call));
}

void HostRecorder::variableEnds(uint64_t start, uint64_t bytes) {
    if (isOn) {
        ledger.drop(start, bytes);
    }
}

void HostRecorder::freed(const Buffer& buffer, uint64_t address, std::string_view how) {
    if (ledger.placeOf(buffer) || reporter.findings.hasUnassigned()) {
        // A container frees its memory with no word in the source.
        OpenCall call = start(HostDeed::Free, buffer.name.empty() ? "" : how);
        addUse(call, buffer, address, 0, false, false);
        close(std::move(call));
    }
}

void HostRecorder::mistake(const HostTouch& touch, bool isKindKnown) {
    if (isOn && reporter.findings.hasUnassigned()) {
        OpenCall call = start(HostDeed::Touch, {});
        addUse(call, touch.buffer, touch.address, touch.bytes, isKindKnown && !touch.writes,
               touch.writes);
        close(std::move(call));
    }
}

bool HostRecorder::hasRoom(uint32_t line) const {
    const auto count = eventCounts.find({threads.current().number, line});
    return story.events.size() < mostEvents &&
           (count == eventCounts.end() || count->second < eventsPerLine);
}

void HostRecorder::noteWaits(const Clock& clock) {
    std::erase_if(unawaited, [&](const auto& work) {
        if (clock.covers(work.second)) {
            story.events[work.first].awaitedAt = static_cast<int32_t>(story.events.size());
        }
        return clock.covers(work.second);
    });
}

void HostRecorder::addHostPointersInside(OpenCall& call) const {
    constexpr uint64_t searchedBytes = 256;
    for (const Buffer& outer : std::vector(call.buffers)) {
        const uint64_t bytes =
            outer.allocation != nullptr && !outer.freed ? std::min(outer.size, searchedBytes) : 0;
        for (uint64_t offset = 0; offset + sizeof(void*) <= bytes; offset += sizeof(void*)) {
            uint64_t word = 0;
            std::memcpy(&word, HostMemory::bytesOf(outer, outer.start + offset), sizeof word);
            if (const Buffer inner = memory.locate(word);
                inner.hasSize() && inner.allocation == nullptr) {
                addUse(call, inner, word, 0, true, false);
                call.event.uses.back().name = outer.name;
                break;
            }
        }
    }
}

void HostRecorder::close(OpenCall call) {
    HostEvent& event = call.event;
    const size_t place = story.events.size();
    const std::vector<const Finding*> findings =
        reporter.findings.assignTo(static_cast<int32_t>(place));
    const bool isTelling = event.deed != HostDeed::Call || !event.uses.empty();
    // After a kernel's fault every call fails, and once for each line says that.
    const bool isRepeat = !event.error.empty() && !failedLines.insert(event.line).second;
    const bool isKept = !findings.empty() || event.deed == HostDeed::End ||
                        (isTelling && !isRepeat && hasRoom(event.line));
    noteWaits(call.awaited);
    if (!isKept) {
        story.skipped += isTelling ? 1 : 0;
        return;
    }
    if (event.deed == HostDeed::Launch &&
        std::ranges::count(findings, kinds::hostPointerOnDevice, &Finding::kind) != 0) {
        addHostPointersInside(call);
    }
    for (size_t use = 0; use < event.uses.size(); ++use) {
        if (const std::optional<uint32_t> listed = ledger.list(call.buffers[use])) {
            event.uses[use].aim = Aim::Buffer;
            event.uses[use].buffer = *listed;
        }
    }
    event.stream = call.stream != nullptr ? placeOf(*call.stream) : -1;
    if (event.deed == HostDeed::Record) {
        records[call.marker] = static_cast<int32_t>(place);
    } else if (records.contains(call.marker)) {
        event.follows = records[call.marker];
    }
    for (const Finding* finding : findings) {
        markMisuse(event, call.buffers, *finding, story);
    }
    ++eventCounts[{event.thread, event.line}];
    event.skipped = std::exchange(story.skipped, 0);
    if (call.work && call.awaited.covers(*call.work)) {
        event.awaitedAt = static_cast<int32_t>(place);
    } else if (call.work) {
        unawaited.emplace_back(place, *call.work);
    }
    story.events.push_back(std::move(event));
    // At the end, main's variables are shown as it left them.
    ledger.catchUp(story.events.back().deed != HostDeed::End);
}

void HostRecorder::send(bool isLast) {
    while (isLast && openCall() != nullptr) {
        endCall({}, static_cast<int>(openCall()->event.device));
    }
    if (isLast) {
        OpenCall end = start(HostDeed::End, {});
        for (const Buffer& buffer : ledger.liveBuffers()) {
            if (reporter.findings.has(kinds::leak, buffer.made)) {
                addUse(end, buffer, buffer.start, 0, false, false);
            }
        }
        end.event.line = 0;
        close(std::move(end));
    }
    if (std::exchange(eventsSent, story.events.size()) != story.events.size()) {
        reporter.send(story);
    }
}

}  // namespace warplens
