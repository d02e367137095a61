#include "engine/checks/cost_notes.h"

#include "engine/checks/naming.h"
#include "engine/model/request_cost.h"

#include <bit>
#include <fmt/ranges.h>

namespace warplens {
namespace {

constexpr size_t mostExamples = 16;
/// In BranchShape's weights: an update of an element, and a side that is worth a warp of its own.
constexpr uint32_t someWork = 6;
constexpr uint32_t muchWork = 24;

std::vector<uint32_t> lanesOf(uint32_t mask, size_t most = lanesPerWarp) {
    std::vector<uint32_t> lanes;
    for (; mask != 0 && lanes.size() < most; mask &= mask - 1) {
        lanes.push_back(std::countr_zero(mask));
    }
    return lanes;
}

/// "threads 0, 2, 4, …".
std::string threadsText(const Shape& shape, uint32_t warp, uint32_t mask) {
    std::vector<std::string> names;
    for (const uint32_t lane : lanesOf(mask, 3)) {
        names.push_back(positionText(shape.block, warp * lanesPerWarp + lane));
    }
    return fmt::format("thread{} {}{}", names.size() > 1 ? "s" : "", fmt::join(names, ", "),
                       std::popcount(mask) > 3 ? ", …" : "");
}

/// "threads 0, 1, 2, … of block 0 read in[0], in[64], in[128], …".
std::string exampleText(const Shape& shape, const AccessTally& tally, uint32_t mask) {
    const WarpRequest& request = tally.worst;
    std::vector<std::string> names;
    for (const uint32_t lane : lanesOf(mask, 3)) {
        names.push_back(
            touchedName({{}, 0, &tally.array, request.offsets[lane], tally.profile.bytes}));
    }
    return fmt::format("{} of block {} {} {}{}", threadsText(shape, request.warp, mask),
                       positionText(shape.grid, request.block),
                       tally.profile.kind == AccessKind::Read ? "read" : "write",
                       fmt::join(names, ", "), std::popcount(mask) > 3 ? ", …" : "");
}

std::string costText(const AccessTally& tally, std::string_view unit) {
    return fmt::format("A warp's {} {} takes {} {} where {} would do",
                       tally.profile.kind == AccessKind::Read ? "read of" : "write to",
                       tally.array.name, tally.worst.cost, unit, tally.worstLeast);
}

/// The bytes between the accesses of threads that are `apart`, where that is always the same.
std::optional<int64_t> strideOf(const WarpRequest& request, const Dim3& block, uint32_t apart) {
    std::optional<int64_t> stride;
    for (const uint32_t lane : lanesOf(request.lanes & request.lanes >> apart)) {
        const int64_t step = int64_t{request.offsets[lane + apart]} - request.offsets[lane];
        const bool endsRow = apart == 1 && (request.warp * lanesPerWarp + lane + 1) % block.x == 0;
        if (!endsRow && std::exchange(stride, step).value_or(step) != step) {
            return {};
        }
    }
    return stride;
}

bool touchesField(const AccessTally& tally, std::optional<int64_t> stride) {
    return stride == tally.array.type.size && tally.profile.bytes < tally.array.type.size;
}

std::string scatterCause(const Shape& shape, const AccessTally& tally,
                         std::optional<int64_t> stride) {
    const Array& array = tally.array;
    if (touchesField(tally, stride)) {
        return fmt::format("{} is an array of structs, so one field's values lie {} bytes apart. "
                           "With an array for each field they are neighbours.",
                           array.name, array.type.size);
    }
    if (!stride || *stride % array.type.size != 0) {
        return {};
    }
    const std::string step = counted(std::abs(*stride) / array.type.size, "element");
    if (shape.block.y > 1 &&
        (shape.block.x >= lanesPerWarp ||
         strideOf(tally.worst, shape.block, shape.block.x).value_or(0) <= array.type.size)) {
        return fmt::format("threadIdx.x walks down a column, {} at a time. Let it pick the column, "
                           "or pass the data through a shared tile.",
                           step);
    }
    return fmt::format("the index grows by {} from one thread to the next. Let neighbouring "
                       "threads take neighbouring elements.",
                       step);
}

Words uncoalescedWords(const Shape& shape, const AccessTally& tally,
                       std::optional<int64_t> stride) {
    const WarpRequest& worst = tally.worst;
    return {costText(tally, "sectors"),
            fmt::format("Global memory moves whole sectors of {} bytes for the threads of a warp "
                        "together. Here {}, so {}% of the bytes moved are used. The result is "
                        "right, but it may come slowly.{}",
                        sectorBytes, exampleText(shape, tally, worst.lanes),
                        100 * tally.profile.usedBytes / (tally.profile.cost * sectorBytes),
                        likelyCause(scatterCause(shape, tally, stride)))};
}

std::string conflictCause(const AccessTally& tally, std::optional<int64_t> stride) {
    const Array& array = tally.array;
    if (!stride || *stride <= 0 || *stride % array.type.size != 0 || touchesField(tally, stride)) {
        return {};
    }
    const uint64_t step = *stride / array.type.size;
    if (array.extents.size() > 1 && array.extents.back() == step && step % 2 == 0) {
        return fmt::format("the threads walk down a column of {0}, whose rows of {1} begin in the "
                           "same banks. Declare the rows with {2} elements, and leave the last "
                           "unused.",
                           array.name, step, step + 1);
    }
    return step % 2 != 0 ? ""
                         : fmt::format("the index grows by {} from one thread to the next. With "
                                       "neighbouring elements, or an odd step, each thread has a "
                                       "bank of its own.",
                                       step);
}

Words conflictWords(const Shape& shape, const AccessTally& tally, std::optional<int64_t> stride) {
    const WarpRequest& worst = tally.worst;
    const BankService service = serveFromBanks(
        {worst.lanes, worst.offsets, tally.profile.bytes, tally.profile.kind == AccessKind::Read});
    std::array<uint32_t, bankCount> words{};
    std::array<uint32_t, bankCount> lanes{};
    for (const BankVisit& visit : service.visits) {
        ++words[visit.word % bankCount];
        lanes[visit.word % bankCount] |= 1U << std::countr_zero(visit.lanes);
    }
    const size_t busiest = std::ranges::max_element(words) - words.begin();
    return {costText(tally, "passes"),
            fmt::format("Shared memory has {} banks, and each gives one 4-byte word in a pass. "
                        "Here {}, which lie in the same bank and must take turns. The result is "
                        "right, but it may come slowly.{}",
                        bankCount, exampleText(shape, tally, lanes[busiest]),
                        likelyCause(conflictCause(tally, stride)))};
}

/// Whether about half of the lanes' time in these splits is spent waiting for the other side.
bool wastesLanes(const Splits& splits, const BranchShape& shape) {
    const auto [one, other] = shape.weights;
    const uint64_t idle = one * splits.lanes[1] + other * splits.lanes[0];
    return 100 * idle >= uint64_t{45} * (one + other) * (splits.lanes[0] + splits.lanes[1]);
}

void addNote(Findings& findings, std::string_view kind, Place place, const LaunchContext& launch,
             const std::function<Words(Finding&)>& describe) {
    findings.add(kind, Severity::Note, place, [&](Finding& finding) {
        finding.launch = static_cast<int32_t>(launch.number);
        findings.say(finding, describe(finding));
    });
}

void pointAtLanes(Finding& finding, uint64_t block, uint32_t warp, uint32_t mask) {
    for (const uint32_t lane : lanesOf(mask, mostExamples)) {
        finding.threads.push_back({block, warp * lanesPerWarp + lane});
    }
}

}  // namespace

void noteAccess(Findings& findings, const LaunchContext& launch, const AccessTally& tally,
                uint32_t bytesOfAllAccesses) {
    const AccessProfile& profile = tally.profile;
    const bool isShared = profile.space == Space::Shared;
    if (tally.wasteful == 0 || profile.kind == AccessKind::Atomic ||
        (isShared ? 2 * profile.cost < 3 * profile.leastCost
                  : 2 * tally.wasteful <= profile.requests)) {
        return;
    }
    const WarpRequest& worst = tally.worst;
    const std::optional<int64_t> stride = strideOf(worst, launch.shape.block, 1);
    // Accesses that together use all bytes of a pixel find them in the cache.
    if (!isShared && stride > 0 && stride <= std::min<int64_t>(bytesOfAllAccesses, 16)) {
        return;
    }
    // Where a warp spans two rows of a padded tile, their ends share a bank.
    const std::vector<uint64_t>& extents = tally.array.extents;
    if (isShared && worst.cost == 2 * tally.worstLeast && extents.size() > 1 &&
        extents.back() % 2 != 0) {
        return;
    }
    addNote(findings, isShared ? kinds::bankConflict : kinds::uncoalesced, tally.place, launch,
            [&](Finding& finding) {
                pointAtLanes(finding, worst.block, worst.warp, worst.lanes);
                for (const uint32_t lane : lanesOf(worst.lanes, mostExamples)) {
                    finding.elements.push_back({tally.array.id, isShared ? worst.block : 0,
                                                tally.array.indexAt(worst.offsets[lane])});
                }
                Words words = isShared ? conflictWords(launch.shape, tally, stride)
                                       : uncoalescedWords(launch.shape, tally, stride);
                words.topics = {launch.kernel + " " + tally.array.name};
                return words;
            });
}

void noteBranch(Findings& findings, const LaunchContext& launch, const BranchTally& tally,
                const BranchShape& shape) {
    const auto note = [&](const Split& split, size_t side, const auto& describe) {
        addNote(findings, kinds::divergence, shape.place, launch, [&](Finding& finding) {
            pointAtLanes(finding, split.block, split.warp, split.sides[side]);
            return describe(fmt::format("{} of block {}",
                                        threadsText(launch.shape, split.warp, split.sides[side]),
                                        positionText(launch.shape.grid, split.block)));
        });
    };
    const size_t heavier = shape.weights[1] > shape.weights[0] ? 1 : 0;
    const uint64_t visits = tally.united[0] + tally.united[1] + tally.all.count;
    if (shape.leavesLoop) {
        // A warp has left the loop once all its remaining lanes take the lighter side.
        if (tally.all.count >= 4 * std::max<uint64_t>(tally.united[1 - heavier], 1) &&
            2 * tally.all.count >= visits) {
            note(tally.all.first, 1 - heavier, [](const std::string& threads) {
                return Words{"The threads of a warp leave this loop at different times",
                             fmt::format("A warp goes round until its last thread is done. Here {} "
                                         "can leave first, and must then wait with nothing to do. "
                                         "The result is right, but it may come slowly. Giving "
                                         "neighbouring threads similar amounts of work helps.",
                                         threads)};
            });
        }
        return;
    }
    const bool isHeavy = shape.weights[heavier] >= (shape.dependsOnData ? muchWork : someWork);
    const bool alternates =
        isHeavy && 4 * tally.scattered.count >= visits && wastesLanes(tally.scattered, shape);
    const bool halves = shape.weights[1 - heavier] >= muchWork && 2 * tally.even.count >= visits;
    if (!alternates && !halves) {
        return;
    }
    const Split& split = alternates ? tally.scattered.first : tally.even.first;
    note(split, heavier, [&](const std::string& threads) {
        const int running = std::popcount(split.sides[heavier]);
        const int waiting = std::popcount(split.sides[1 - heavier]);
        return Words{
            fmt::format("This condition divides a warp: {} of its threads wait while {} work",
                        waiting, running),
            fmt::format("The threads of a warp run one instruction at a time, together. Here {} "
                        "take one way{}. The result is right, but it may come slowly.{}",
                        threads,
                        shape.weights[1 - heavier] == 0
                            ? ", and the others stand idle meanwhile"
                            : " and the rest the other, so the warp runs both in turn",
                        likelyCause(shape.dependsOnData
                                        ? ""
                                        : "the condition differs between neighbouring threads. "
                                          "Give the same work to threads whose numbers follow "
                                          "each other, 32 at a time."))};
    });
}

}  // namespace warplens
