#include "engine/runtime/host_ledger.h"

namespace warplens {
namespace {

using Kind = Buffer::Kind;

constexpr size_t mostBuffers = 200;
constexpr size_t mostPointers = 200;

BufferKind kindOf(const Buffer& buffer) {
    switch (buffer.kind) {
    case Kind::Heap:
        return BufferKind::Heap;
    case Kind::Managed:
        return BufferKind::Managed;
    case Kind::Pinned:
        return BufferKind::Pinned;
    case Kind::Symbol:
        return BufferKind::Symbol;
    case Kind::Device:
        return buffer.allocation->type ? BufferKind::Symbol : BufferKind::Device;
    default:
        return BufferKind::Variable;
    }
}

bool isFilled(const Buffer& buffer, const Heap& heap) {
    if (const Allocation* allocation = buffer.allocation) {
        return allocation->type || allocation->filled.line != 0 || allocation->lastWriter ||
               (allocation->hostCanTouch() && allocation->storage.allSet(0, 1));
    }
    const HeapBlock* block = heap.near(buffer.start);
    return block == nullptr || block->setTo > block->setFrom;
}

}  // namespace

Aim aimOutside(const Buffer& buffer, uint64_t address) {
    if (buffer.isUnset) {
        return Aim::Unset;
    }
    return address == 0 ? Aim::Null : Aim::Elsewhere;
}

std::optional<uint32_t> HostLedger::placeOf(const Buffer& buffer) const {
    // The heap and the stack use an address again, so the latest is the one that is meant.
    for (size_t place = buffer.hasSize() ? starts.size() : 0; place-- > 0;) {
        if (starts[place] == buffer.start) {
            const HostBuffer& listed = story.buffers[place];
            const bool isSame = listed.bytes == buffer.size && (listed.freedAt < 0 || buffer.freed);
            return isSame ? std::optional<uint32_t>(place) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<uint32_t> HostLedger::list(const Buffer& buffer) {
    const std::optional<uint32_t> known = placeOf(buffer);
    if (known || !buffer.hasSize() || starts.size() == mostBuffers) {
        return known;
    }
    HostBuffer& added = story.buffers.emplace_back();
    added.kind = kindOf(buffer);
    added.device = buffer.allocation != nullptr ? buffer.allocation->device : 0;
    added.bytes = buffer.size;
    added.name = buffer.kind == Kind::Variable ? memory.locate(buffer.start).name : buffer.name;
    added.line = buffer.made.line;
    added.madeAt = static_cast<int32_t>(story.events.size());
    starts.push_back(buffer.start);
    return starts.size() - 1;
}

std::vector<Buffer> HostLedger::liveBuffers() const {
    std::vector<Buffer> live;
    for (size_t place = 0; place < starts.size(); ++place) {
        if (story.buffers[place].freedAt < 0) {
            live.push_back(memory.locate(starts[place], story.buffers[place].name));
        }
    }
    return live;
}

std::string HostLedger::nameAt(uint64_t address, std::string name) const {
    constexpr std::string_view anyIndex = "[…]";
    const size_t opener = name.find_first_of("[.>");
    if (opener != std::string::npos && name.substr(opener) == anyIndex) {
        if (const Buffer array = memory.locate(address); array.hasSize()) {
            name.replace(opener + 1, anyIndex.size() - 2,
                         std::to_string((address - array.start) / sizeof(void*)));
        }
    }
    return name;
}

bool HostLedger::watch(uint64_t address, const std::string& name, const std::string& function,
                       bool ownLocal) {
    const std::string own = nameAt(address, name);
    const uint32_t thread = threads.current().number;
    // A variable that is passed by its address keeps the name that its own function gives it.
    auto holder = std::ranges::find_if(holders, [&](const Holder& other) {
        const HostPointer& listed = story.pointers[other.aim.pointer];
        return other.address == address &&
               (other.exists || (listed.name == own && listed.function == function));
    });
    if (holder == holders.end()) {
        if (holders.size() == mostPointers || own.empty()) {
            return false;
        }
        const PointerChange gone{{}, static_cast<uint32_t>(holders.size()), Aim::Gone};
        story.pointers.push_back({{}, own, function, thread});
        holder = holders.insert(holders.end(), {address, ownLocal, true, 0, gone, gone});
    }
    holder->exists = true;
    story.pointers[holder->aim.pointer].thread =
        ownLocal ? thread : story.pointers[holder->aim.pointer].thread;
    holder->aim.aim = Aim::Gone;
    takeAim(*holder);
    const PointerChange& now = holder->aim;
    const PointerChange& before = holder->told;
    return (now.aim == Aim::Buffer || before.aim == Aim::Buffer) &&
           (now.aim != before.aim || now.buffer != before.buffer);
}

void HostLedger::drop(uint64_t start, uint64_t bytes) {
    for (Holder& holder : holders) {
        holder.exists = holder.exists && holder.address - start >= bytes;
    }
}

bool HostLedger::isReadable(const Holder& holder) const {
    if (holder.ownLocal) {
        const HostPointer& listed = story.pointers[holder.aim.pointer];
        return listed.function.empty() ||
               std::ranges::count(threads.alive, listed.thread, &HostThread::number) != 0;
    }
    const Buffer home = memory.locate(holder.address);
    return home.hasSize() && home.kind != Kind::Device && !home.freed &&
           home.room(holder.address) >= sizeof holder.value;
}

void HostLedger::takeAim(Holder& holder) const {
    holder.exists = holder.exists && isReadable(holder);
    if (!holder.exists) {
        holder.aim.aim = Aim::Gone;
        return;
    }
    const uint64_t before = holder.value;
    std::memcpy(&holder.value, reinterpret_cast<const void*>(holder.address), sizeof holder.value);
    // A pointer stays with its freed buffer, whatever takes that one's address.
    if (holder.value != before || holder.aim.aim != Aim::Buffer) {
        const Buffer target = memory.locate(holder.value);
        const std::optional<uint32_t> place = placeOf(target);
        holder.aim.aim = place ? Aim::Buffer : aimOutside(target, holder.value);
        holder.aim.buffer = place.value_or(0);
    }
}

void HostLedger::catchUp(bool withPointers) {
    const auto moment = static_cast<int32_t>(story.events.size() - 1);
    for (size_t place = 0; place < starts.size(); ++place) {
        HostBuffer& listed = story.buffers[place];
        if (listed.freedAt >= 0 || (!withPointers && listed.kind == BufferKind::Variable)) {
            continue;
        }
        const Buffer now = memory.locate(starts[place]);
        if (listed.filledAt < 0 &&
            (now.freed ? listed.madeAt == moment : isFilled(now, memory.heap))) {
            listed.filledAt = moment;
        }
        if (now.freed || now.start != starts[place] || now.size != listed.bytes) {
            listed.freedAt = moment;
            listed.freedLine = now.freed.value_or(Place()).line;
        }
    }
    for (Holder& holder : withPointers ? std::span(holders) : std::span<Holder>()) {
        takeAim(holder);
        if (holder.aim.aim != holder.told.aim || holder.aim.buffer != holder.told.buffer) {
            story.events.back().changes.push_back(holder.told = holder.aim);
        }
    }
}

}  // namespace warplens
