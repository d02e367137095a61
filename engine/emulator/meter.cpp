#include "engine/emulator/meter.h"

#include "engine/emulator/branch_shape.h"
#include "engine/emulator/lanes.h"
#include "engine/emulator/machine.h"
#include "engine/model/incomplete.h"
#include "engine/passes/user_files.h"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/IntrinsicInst.h>
#include <set>

namespace warplens {
namespace {

constexpr uint64_t sampledBlocks = 2;
constexpr uint32_t sampledRequests = 64;
constexpr uint64_t sampledEvents = 20'000;
/// About a second's work.
constexpr uint64_t profiledEvents = 3'000'000;
constexpr size_t keptRequests = 8;
constexpr uint64_t widestAccess = 16;
constexpr uint64_t mostPieces = 16;

template <typename Code> const Code* codeOf(const Op& op) {
    return std::bit_cast<const Code*>(op.immediate);
}

uint32_t floatOperations(const llvm::Instruction& instruction) {
    if (!instruction.getType()->isFloatingPointTy()) {
        return 0;
    }
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    if (call != nullptr && call->getCalledFunction()->getName().contains("fma.")) {
        return 2;
    }
    return llvm::isa<llvm::BinaryOperator>(instruction) ? 1 : 0;
}

}  // namespace

bool Meter::startBlock() {
    if (extent == Extent::Sample && (blocks == sampledBlocks || events >= sampledEvents)) {
        return false;
    }
    ++blocks;
    return true;
}

void Meter::spend(Warp& warp) {
    ++events;
    if (extent == Extent::Sample) {
        warp.block.metered = events < sampledEvents;
    } else if (events == profiledEvents) {
        throw Incomplete(Status::Stopped, "The profile is full.");
    }
}

void Meter::access(Warp& warp, const Op& op, uint32_t bytes) {
    const Sites& sites = warp.machine.program.sites;
    const llvm::Instruction& instruction = *sites[op.site].instruction;
    // The fields of a struct or a vector have a site each, but move in pieces as wide as its
    // alignment, each counted at its first field.
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
        bytes = std::min<uint64_t>(
            {llvm::getLoadStoreAlignment(&instruction).value(), widestAccess,
             instruction.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&instruction))});
    }
    const uint64_t* addresses = lanesAt<uint64_t>(warp.registers, op.in[0]);
    if (addresses[std::countr_zero(warp.active)] % bytes == 0) {
        count(warp, warp.active,
              {op.site, addresses, lanesAt<uint64_t>(warp.registers, op.in[1]), 0, bytes});
    }
}

void Meter::bulkAccess(Warp& warp, const Op& op, uint32_t site, size_t address) {
    const uint32_t width = warp.machine.program.sites[site].alignment;
    const uint64_t* lengths = lanesAt<uint64_t>(warp.registers, op.in[4]);
    for (uint64_t offset = 0; offset < mostPieces * width; offset += width) {
        LaneMask lanes = 0;
        eachLane(warp.active,
                 [&](uint32_t lane) { lanes |= offset < lengths[lane] ? 1U << lane : 0; });
        if (lanes == 0) {
            return;
        }
        count(warp, lanes,
              {site, lanesAt<uint64_t>(warp.registers, op.in[address]),
               lanesAt<uint64_t>(warp.registers, op.in[address + 1]), offset, width});
    }
}

void Meter::count(Warp& warp, LaneMask lanes, const Target& target) {
    spend(warp);
    const Site& site = warp.machine.program.sites[target.site];
    requestsBySite.resize(warp.machine.program.sites.size());
    if (extent == Extent::Sample &&
        (site.inLibrary || ++requestsBySite[target.site] > sampledRequests)) {
        return;
    }
    while (lanes != 0) {
        const uint32_t first = std::countr_zero(lanes);
        const Reach reach = warp.machine.memory.reach(warp, target.roots[first]);
        const Array* array = reach.array;
        if (array == nullptr || array->hidden || site.place.line == 0 ||
            (array->space != Space::Global && array->space != Space::Shared)) {
            return;
        }
        request.block = warp.block.linear;
        request.warp = warp.index;
        request.lanes = 0;
        request.offsets.assign(lanesPerWarp, 0);
        eachLane(lanes, [&](uint32_t lane) {
            const uint64_t offset = target.addresses[lane] + target.offset - reach.address;
            if (offset < array->bytes) {
                request.lanes |= 1U << lane;
                request.offsets[lane] = offset;
            }
        });
        lanes &= ~(request.lanes | 1U << first);
        if (request.lanes == 0) {
            continue;
        }
        const auto [entry, isNew] = accesses.try_emplace({target.site, target.offset, array->id});
        AccessTally& tally = entry->second;
        if (isNew) {
            tally = {site.place, *array};
            tally.profile = {.line = site.place.line,
                             .column = site.place.column,
                             .name = array->name,
                             .array = array->id,
                             .elementBytes = array->type.size,
                             .space = array->space,
                             .kind = site.kind,
                             .bytes = target.bytes};
        }
        addRequest(tally, request, warp.machine.launch.shape.block);
        std::vector<WarpRequest>& kept = tally.profile.samples;
        if (extent == Extent::Whole && kept.size() < keptRequests) {
            kept.push_back(request);
        } else if (extent == Extent::Whole && request.cost > kept.back().cost) {
            kept.back() = request;
        }
    }
}

void Meter::branch(Warp& warp, const Op& op, LaneMask taken) {
    if (extent == Extent::Sample) {
        spend(warp);
        branches[&op].add({warp.block.linear, warp.index, {taken, warp.active & ~taken}},
                          warp.machine.launch.shape.block);
    }
}

const Op* Meter::visit(Warp& warp, const Op* op) {
    if (warp.block.metered) {
        Meter& meter = *warp.machine.meter;
        Visits& seen = meter.visits[codeOf<llvm::BasicBlock>(*op)];
        ++seen.count;
        seen.lanes += std::popcount(warp.active);
        meter.spend(warp);
    }
    return op + 1;
}

void Meter::note(Findings& findings, const LaunchContext& launch, const Program& program) const {
    std::map<std::pair<uint32_t, AccessKind>, uint32_t> bytes;
    for (const auto& [key, tally] : accesses) {
        bytes[{tally.array.id, tally.profile.kind}] += tally.profile.bytes;
    }
    for (const auto& [key, tally] : accesses) {
        noteAccess(findings, launch, tally, bytes[{tally.array.id, tally.profile.kind}]);
    }
    const UserFiles userFiles(program.userFiles);
    std::map<const llvm::Function*, BranchShapes> shapes;
    for (const auto& [op, tally] : branches) {
        const llvm::BranchInst& branch = *codeOf<llvm::BranchInst>(*op);
        const llvm::DILocation* location = branch.getDebugLoc();
        if (tally.all.count == 0 || location == nullptr ||
            !userFiles.contains(location->getFilename())) {
            continue;
        }
        const llvm::Function* function = branch.getFunction();
        if (auto shape = shapes.try_emplace(function, *function).first->second.of(branch)) {
            shape->place = userFiles.placeOf(location);
            noteBranch(findings, launch, tally, *shape);
        }
    }
}

Profile Meter::profile(const LaunchContext& launch, const Program& program) const {
    Profile result{.launchNumber = launch.number,
                   .shape = launch.shape,
                   .blocks = blocks,
                   .cut = events >= profiledEvents};
    // Inlining and unrolling make several sites of one access in the source.
    std::map<std::tuple<Place, AccessKind, uint32_t>, AccessProfile> byPlace;
    for (const auto& [key, tally] : accesses) {
        const AccessProfile& part = tally.profile;
        const auto [entry, isNew] = byPlace.try_emplace({tally.place, part.kind, part.array}, part);
        if (AccessProfile& sum = entry->second; !isNew) {
            sum.requests += part.requests;
            sum.lanes += part.lanes;
            sum.cost += part.cost;
            sum.leastCost += part.leastCost;
            sum.usedBytes += part.usedBytes;
        }
    }
    for (auto& [key, sum] : byPlace) {
        result.accesses.push_back(std::move(sum));
    }

    const UserFiles userFiles(program.userFiles);
    std::map<uint32_t, LineProfile> lines;
    for (const auto& [block, seen] : visits) {
        std::set<uint32_t> own;
        for (const llvm::Instruction& instruction : *block) {
            result.floatOperations += seen.lanes * floatOperations(instruction);
            const Place place = userFiles.placeOf(instruction.getDebugLoc());
            // Jumps and the ends of lifetimes carry the line of a closing brace.
            const bool works =
                instruction.isTerminator()
                    ? instruction.getNumSuccessors() > 1
                    : !instruction.isLifetimeStartOrEnd() && !llvm::isa<llvm::PHINode>(instruction);
            if (works && place.line != 0 && place.file == program.userFiles.front() &&
                own.insert(place.line).second) {
                LineProfile& line = lines[place.line];
                line.line = place.line;
                line.visits += seen.count;
                line.lanes += seen.lanes;
            }
        }
    }
    for (const auto& [number, line] : lines) {
        result.lines.push_back(line);
    }
    return result;
}

}  // namespace warplens
