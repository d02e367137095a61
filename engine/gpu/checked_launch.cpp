#include "engine/gpu/checked_launch.h"

#include "engine/emulator/device_printf.h"
#include "engine/gpu/device/keys.h"
#include "engine/gpu/mirror.h"
#include "engine/gpu/replay.h"
#include "engine/model/incomplete.h"

#include <fmt/format.h>
#include <llvm/Support/MathExtras.h>

namespace warplens::gpu {
namespace {

constexpr uint64_t mostTracedEvents = 16'000'000;
constexpr uint64_t mostWatchedEvents = 2'000'000;
constexpr uint64_t mostPrintedBytes = 64 << 20;
constexpr uint64_t eventsAtOnce = 1 << 16;

/// Hands out the parts of one buffer. They are offsets until the buffer's size is known.
class Partition {
public:
    void take(uint64_t& address, uint64_t bytes, uint64_t skew = 0) {
        address = size + skew;
        size += llvm::alignTo(skew + bytes + 1, 256);
        parts.push_back(&address);
    }

    void place(DeviceBuffer& buffer) {
        const uint64_t start = buffer.reserve(size);
        for (uint64_t* part : parts) {
            *part += start;
        }
    }

    uint64_t size = 0;

private:
    std::vector<uint64_t*> parts;
};

class CheckedLaunch {
public:
    CheckedLaunch(Machine& idle, const CheckedKernel& checked, const Reached& all, Workspace& room)
        : machine(idle), kernel(checked), plan(checked.plan), config(checked.config), reached(all),
          workspace(room), shape(idle.launch.shape), replay(idle, checked.config.traces) {}

    void run() {
        setUp();
        kernel.loaded.launch(shape, machine.isCooperative);
        await();
        download(&tally, state.tally, sizeof tally);
        try {
            followLog();
            tellProblems();
        } catch (...) {
            interruption = std::current_exception();
        }
        takeResults();
        print();
        if (interruption) {
            std::rethrow_exception(interruption);
        }
        if (config.traces && tally.eventCount > state.mostEvents) {
            throw Incomplete(
                Status::Stopped,
                fmt::format("{} has fences, and makes more than the {} accesses whose "
                            "order can be followed on a GPU. The emulator has no such limit.",
                            machine.launch.kernel, state.mostEvents));
        }
    }

private:
    void addRegion(Allocation& allocation, const Usage& usage) {
        Mirror& mirror = Mirror::of(allocation);
        Region& region = regions[allocation.address] = {
            allocation.address, allocation.size, mirror.data(), mirror.states(allocation.storage)};
        const uint32_t planes = usage.planes(keepsRecords());
        region.cellShift = std::countr_zero(usage.grain);
        region.checksRaces = planes != 0 || (config.traces && usage.changes()) ? 1 : 0;
        for (size_t plane = 0; plane < PlaneCount && !config.traces; ++plane) {
            if ((planes >> plane & 1) != 0) {
                cleared.take(region.planes[plane], cellsOf(region) * sizeof(uint64_t));
            }
        }
        for (const int writes : {0, 1}) {
            if (machine.keepsFootprints && (writes == 1 ? usage.changes() : usage.reads)) {
                cleared.take(region.footprints[writes], allocation.size, allocation.address % 256);
            }
        }
        cleared.take(region.sites, 2 * sizeof(uint32_t));
    }

    /// Who touched what is wanted for a picture, and for a lone kernel's untouched elements.
    [[nodiscard]] bool keepsRecords() const {
        return machine.observer != nullptr || machine.launch.place.line == 0;
    }

    static uint64_t cellsOf(const Region& region) { return (region.bytes >> region.cellShift) + 1; }

    void layOutShared() {
        const SharedLayout layout(plan, shape);
        state.dynamicBytes = shape.sharedBytes;
        state.sharedBytes = layout.dataBytes;
        state.sharedStateBytes = layout.stateBytes;
        shape.sharedBytes = layout.dataBytes + (config.spills ? 0 : layout.stateBytes);
        if (config.spills) {
            state.poolPlaces = uint64_t{2} * std::max(kernel.loaded.residentBlocks(shape), 1) *
                               cardAttribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
            cleared.take(state.poolLocks, state.poolPlaces * sizeof(uint32_t));
            uncleared.take(state.pool, state.poolPlaces * layout.stateBytes);
        }
    }

    void chooseWatched() {
        size_t runs = 0;
        for (const uint64_t block : machine.observer->watchedBlocks()) {
            if (runs == 0 || (state.watched[runs - 1][1] != block && runs < mostWatchedRuns)) {
                state.watched[runs++][0] = block;
            }
            state.watched[runs - 1][1] = block + 1;
        }
    }

    void setUp() {
        cleared.take(state.tally, countersOffset + uint64_t{plan.siteCount} * countersPerSite *
                                                       sizeof(uint32_t));
        regions[0] = {};
        for (const auto& [allocation, usage] : reached) {
            addRegion(*allocation, usage);
        }
        const uint64_t parameters = windows::address(windows::Kind::Parameter, 0);
        Region& arguments = regions[parameters] = {parameters, machine.arguments.size()};
        uncleared.take(arguments.data, arguments.bytes);
        cleared.take(arguments.sites, 2 * sizeof(uint32_t));
        state.regionCount = regions.size();
        uncleared.take(state.regions, regions.size() * sizeof(Region));
        state.mostEvents =
            std::max(config.traces ? mostTracedEvents : 0, config.watches ? mostWatchedEvents : 0);
        uncleared.take(state.events, state.mostEvents * sizeof(Event));
        state.mostPrintedBytes = plan.prints ? mostPrintedBytes : 0;
        uncleared.take(state.printed, state.mostPrintedBytes);
        layOutShared();
        if (config.watches) {
            chooseWatched();
        }
        if (workspace.heap != nullptr) {
            state.heap = workspace.heap->address;
            state.heapBytes = workspace.heap->size;
            state.heapUsed = workspace.heapUsed.address();
        }
        cleared.place(workspace.cleared);
        uncleared.place(workspace.uncleared);

        std::vector<Region> table;
        table.reserve(regions.size());
        for (const auto& [address, region] : regions) {
            table.push_back(region);
        }
        for (size_t slot = 0; slot < std::min<size_t>(plan.roots.size(), mostSlots); ++slot) {
            const uint64_t root = plan.roots[slot].addressWith(machine.arguments);
            const Allocation* allocation = machine.allocations.find(root);
            const auto region = regions.find(allocation != nullptr ? allocation->address : root);
            state.slots[slot] = region != regions.end() ? region->second : Region{};
        }
        std::ranges::copy(machine.arguments, state.arguments);
        upload(arguments.data, state.arguments, arguments.bytes);
        upload(state.regions, table.data(), table.size() * sizeof(Region));
        upload(kernel.stateAddress, &state,
               offsetof(LaunchState, arguments) + machine.arguments.size());
        clear(workspace.cleared.address(), cleared.size);
    }

    void await() {
        try {
            awaitGpu([&] { machine.poll(machine.kernel.place); });
        } catch (const Incomplete& reason) {
            if (WARPLENS_DRIVER(cuStreamQuery).attempt(nullptr) != CUDA_ERROR_NOT_READY) {
                throw;
            }
            interruption = std::make_exception_ptr(
                Incomplete(reason.status, machine.launch.kernel + " was still running."));
            CUstream aside = nullptr;
            WARPLENS_DRIVER(cuStreamCreate)(&aside, CU_STREAM_NON_BLOCKING);
            // A copy, since every multiprocessor may be taken.
            const uint32_t stop = 1;
            WARPLENS_DRIVER(cuMemcpyHtoDAsync)(state.tally + offsetof(Tally, stop), &stop,
                                               sizeof stop, aside);
            awaitGpu([&] { std::rethrow_exception(interruption); });
        }
    }

    void followLog() {
        const uint64_t count = std::min(tally.eventCount, state.mostEvents);
        for (uint64_t first = 0; first < count; first += eventsAtOnce) {
            for (const Event& event : downloadAll<Event>(state.events + first * sizeof(Event),
                                                         std::min(eventsAtOnce, count - first))) {
                replay.follow(event);
            }
        }
        replay.endBlocks();
        if (tally.eventCount > count && machine.observer != nullptr) {
            machine.observer->missedSome();
        }
    }

    void tellProblems() {
        if (tally.problemCount == 0) {
            return;
        }
        const auto problems = downloadAll<Event>(state.tally + sizeof(Tally),
                                                 std::min(tally.problemCount, mostProblems));
        const auto counters = downloadAll<uint32_t>(state.tally + countersOffset,
                                                    uint64_t{plan.siteCount} * countersPerSite);
        const Event* stopped = nullptr;
        bool onlyWaits = true;
        for (const Event& problem : problems) {
            if (problem.what == What::Stopped) {
                stopped = stopped != nullptr ? stopped : &problem;
                onlyWaits = onlyWaits && machine.program.sites[problem.site].onlyWaits;
            } else if (stopped == nullptr || !interruption) {
                // What follows a stop is only its doing.
                replay.tell(problem, counters.at(problem.barriers));
            }
        }
        machine.checks.repeats = 1;
        if (stopped != nullptr && interruption) {
            // Where work can overlap, it may be waiting for the host or for another stream.
            if (onlyWaits && !machine.keepsFootprints) {
                machine.checks.hang({{stopped->block, stopped->thread}, stopped->site},
                                    Stall::TimeLimit);
            }
            throw Incomplete(Status::Stopped,
                             fmt::format("{} was at line {}.", machine.launch.kernel,
                                         machine.program.sites[stopped->site].place.line));
        }
    }

    void takeRecords(const Region& region, Storage& storage) const {
        for (const auto& [plane, kind] : {std::pair{Writer, AccessKind::Write},
                                          {HighReader, AccessKind::Read},
                                          {HighUpdater, AccessKind::Atomic}}) {
            if (region.planes[plane] == 0) {
                continue;
            }
            storage.shadow.prepare(kind, 1U << region.cellShift, region.bytes);
            const uint64_t step = storage.shadow.cellBytes();
            const auto keys = downloadAll<uint64_t>(region.planes[plane], cellsOf(region));
            for (uint64_t offset = 0; offset < region.bytes; offset += step) {
                if (const uint64_t key = keys[offset >> region.cellShift]; key != 0) {
                    const Record<int32_t> record = Keys<uint64_t>{config}.unpack(key);
                    storage.shadow.remember(kind, offset / step, record.who, record.site,
                                            {.now = machine.floor});
                }
            }
        }
    }

    void takeResults() {
        for (const auto& [allocation, usage] : reached) {
            const Region& region = regions[allocation->address];
            Storage& storage = allocation->storage;
            if (usage.changes()) {
                storage.home = Storage::Home::Remote;
            }
            if (allocation->hostCanTouch()) {
                std::ignore = storage.data();
            }
            if (keepsRecords()) {
                takeRecords(region, storage);
            }
            if (!usage.writes && !machine.keepsFootprints) {
                continue;
            }
            const auto sites = downloadAll<uint32_t>(region.sites, 2);
            for (const int writes : {0, 1}) {
                if (sites[writes] == 0) {
                    continue;
                }
                Array& array = *machine.memory.global(allocation->address);
                const Site& site = machine.program.sites[sites[writes] - 1];
                if (site.kind == AccessKind::Write) {
                    array.storeSite = static_cast<int32_t>(sites[writes] - 1);
                    // With no records, which elements were left alone cannot be told.
                    allocation->searched =
                        keepsRecords() && machine.launch.number == 0 ? Place{} : site.place;
                }
                if (region.footprints[writes] != 0) {
                    Footprint& footprint = writes == 1 ? allocation->writes : allocation->reads;
                    footprint.prepare(region.bytes, sites[writes] - 1);
                    footprint.markAll(
                        downloadAll<uint8_t>(region.footprints[writes], region.bytes));
                }
            }
        }
    }

    void print() {
        const auto bytes =
            downloadAll<char>(state.printed, std::min(tally.printedBytes, state.mostPrintedBytes));
        for (std::string_view rest(bytes.data(), bytes.size()); rest.size() >= sizeof(Printing);) {
            Printing printing{};
            std::memcpy(&printing, rest.data(), sizeof printing);
            rest.remove_prefix(sizeof printing);
            const size_t size = printing.bytes + printing.texts * sizeof(PrintedText);
            if (size > rest.size()) {
                break;
            }
            std::vector<PrintedText> texts(printing.texts);
            std::memcpy(texts.data(), rest.substr(printing.bytes).data(), size - printing.bytes);
            const auto textAt = [&](uint64_t address) {
                const auto own = std::ranges::find(texts, address, &PrintedText::address);
                return own == texts.end()
                           ? replay.textAt(address)
                           : std::string_view(own->letters,
                                              strnlen(own->letters, sizeof own->letters));
            };
            machine.surroundings.print(
                devicePrintf(textAt(printing.format), rest.substr(0, printing.bytes), textAt).text);
            rest.remove_prefix(size);
        }
    }

    Machine& machine;
    const CheckedKernel& kernel;
    const KernelPlan& plan;
    const Config& config;
    const Reached& reached;
    Workspace& workspace;
    Shape shape;
    Replay replay;
    LaunchState state{};
    Tally tally{};
    std::map<uint64_t, Region> regions;
    Partition cleared;
    Partition uncleared;
    std::exception_ptr interruption;
};

}  // namespace

SharedLayout::SharedLayout(const KernelPlan& plan, const Shape& shape) {
    const Config& config = plan.config;
    if (config.hasShared) {
        dataBytes = llvm::alignTo(plan.staticSharedBytes + shape.sharedBytes, 16);
        stateBytes =
            llvm::alignTo(dataBytes + std::popcount(config.sharedPlanes) * config.sharedKeyBytes() *
                                          (dataBytes >> config.sharedCellShift),
                          16);
    }
}

void runChecked(Machine& machine, const CheckedKernel& kernel, const Reached& reached,
                Workspace& workspace) {
    CheckedLaunch(machine, kernel, reached, workspace).run();
}

}  // namespace warplens::gpu
