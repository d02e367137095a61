#include "engine/gpu/trial.h"

#include "engine/checks/launch_limits.h"
#include "engine/gpu/unchecked_kernel.h"
#include "engine/model/incomplete.h"

#include <llvm/Support/xxhash.h>

namespace warplens::gpu {
namespace {

constexpr size_t mostOutcomes = 8;
constexpr uint64_t mostElements = 4096;
constexpr int runsPerSize = 5;

/// The bytes of each array that the kernel can change.
using Result = std::vector<std::vector<uint8_t>>;

class Outputs : public Observer {
public:
    explicit Outputs(const std::map<Allocation*, Usage>& all) : reached(all) {}

    [[nodiscard]] bool watches(uint64_t /*block*/) const override { return false; }

    void ended(std::span<const Array* const> all, int32_t /*floor*/) override {
        for (const Array* array : all) {
            const auto usage = reached.find(array->allocation);
            if (!array->hidden && usage != reached.end() && usage->second.changes()) {
                arrays.push_back(*array);
                result.emplace_back(array->storage->data(), array->storage->data() + array->bytes);
            }
        }
    }

    std::vector<Array> arrays;
    Result result;

private:
    const std::map<Allocation*, Usage>& reached;
};

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times.empty() ? 0 : times[times.size() / 2];
}

/// The same threads, or a few more, in blocks of another size.
Shape reblocked(const Shape& shape, uint32_t threads) {
    Shape other = shape;
    const int bits = std::countr_zero(threads);
    other.block = shape.block.y == 1 ? Dim3{threads} : Dim3{threads >> bits / 2, 1U << bits / 2};
    const auto covering = [](uint64_t blocks, uint32_t before, uint32_t now) {
        return static_cast<uint32_t>(
            std::min<uint64_t>((blocks * before + now - 1) / now, UINT32_MAX));
    };
    other.grid.x = covering(shape.grid.x, shape.block.x, other.block.x);
    other.grid.y = covering(shape.grid.y, shape.block.y, other.block.y);
    return other;
}

class Trials {
public:
    Trials(const LaunchPlan& planned, Allocations& allocations, const Card& card)
        : launch(planned), plan(planned.program, planned.kernel),
          reached(plan.reach(allocations, planned.arguments)), outputs(reached),
          architecture(static_cast<int>(card.architecture)) {
        trial.launchNumber = launch.launch.number;
        trial.kernel = launch.launch.kernel;
        trial.shape = launch.launch.shape;
        trial.card = card.name;
        for (const auto& [allocation, usage] : reached) {
            before[allocation].assign(allocation->storage.data(),
                                      allocation->storage.data() + allocation->size);
        }
    }

    Trial run(uint32_t repeats, const std::function<bool(Observer&)>& emulate) {
        trial.hasEmulator = emulate(outputs);
        try {
            UncheckedKernel optimised(launch, plan, before, true, architecture);
            repeat(optimised, true, repeats);
            UncheckedKernel debug(launch, plan, before, false, architecture);
            repeat(debug, false, repeats);
            sweep(optimised);
        } catch (const Incomplete& reason) {
            // After a fault the GPU is of no further use to this process.
            trial.problem = reason.what();
        }
        showValues();
        return std::move(trial);
    }

private:
    void repeat(UncheckedKernel& kernel, bool isOptimised, uint32_t repeats) {
        std::vector<double> times;
        std::map<uint64_t, uint32_t> counts;
        std::map<uint64_t, Result> kept;
        for (uint32_t run = 0; run < repeats; ++run) {
            times.push_back(kernel.run(launch.launch.shape));
            Result result;
            uint64_t hash = 0;
            for (const Array& array : outputs.arrays) {
                hash = hash * 31 +
                       llvm::xxh3_64bits(result.emplace_back(kernel.bytesOf(*array.allocation)));
            }
            ++counts[hash];
            kept.try_emplace(hash, std::move(result));
            if (kept.size() > mostOutcomes) {
                kept.erase(std::ranges::min_element(
                    kept, {}, [&](const auto& entry) { return counts[entry.first]; }));
            }
        }
        TrialBuild& build = trial.builds.emplace_back();
        build.optimised = isOptimised;
        build.runs = repeats;
        build.distinct = counts.size();
        build.milliseconds = median(times);
        build.registers = kernel.loaded.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS);
        std::multimap<uint32_t, Result*, std::greater<>> byCount;
        for (auto& [hash, result] : kept) {
            byCount.emplace(counts[hash], &result);
        }
        for (const auto& [count, result] : byCount) {
            build.outcomes.emplace_back().count = count;
            results.push_back(std::move(*result));
        }
    }

    void sweep(UncheckedKernel& kernel) {
        const Shape& own = launch.launch.shape;
        if (plan.config.hasShared || launch.isCooperative || own.block.z != 1) {
            trial.noSweep = "Block sizes are compared only for 1D and 2D kernels with no shared "
                            "arrays and no grid barrier.";
            return;
        }
        for (uint32_t threads = lanesPerWarp; std::cmp_less_equal(
                 threads, kernel.loaded.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
             threads *= 2) {
            SweepPoint point;
            point.shape = reblocked(own, threads);
            if (launchProblem({}, point.shape, 0, limits::sharedBytes)) {
                continue;
            }
            std::vector<double> times(runsPerSize);
            std::ranges::generate(times, [&] { return kernel.run(point.shape); });
            point.milliseconds = median(times);
            point.occupancy = static_cast<double>(kernel.loaded.residentBlocks(point.shape)) *
                              threads /
                              cardAttribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
            trial.sweep.push_back(point);
        }
    }

    /// Of each array, the elements from the first on which any two results differ.
    void showValues() {
        for (size_t place = 0; place < outputs.arrays.size(); ++place) {
            const Array& array = outputs.arrays[place];
            const uint64_t size = array.type.size;
            const std::vector<uint8_t>& reference =
                (trial.hasEmulator || results.empty() ? outputs.result : results[0])[place];
            uint64_t first = UINT64_MAX;
            std::vector<uint64_t> differing(results.size());
            for (size_t number = 0; number < results.size(); ++number) {
                for (uint64_t index = 0; index < array.length(); ++index) {
                    if (std::memcmp(&reference[index * size], &results[number][place][index * size],
                                    size) != 0) {
                        first = std::min(first, index);
                        ++differing[number];
                    }
                }
            }
            const uint64_t count = std::min(array.length(), mostElements);
            TrialArray& shown = trial.arrays.emplace_back();
            shown.name = array.name;
            shown.type = std::make_unique<ElementType>(array.type);
            shown.length = array.length();
            shown.first = first == UINT64_MAX ? 0 : std::min(first, array.length() - count);
            const auto window = [&](const std::vector<uint8_t>& bytes) {
                const auto part = std::span(bytes).subspan(shown.first * size, count * size);
                return std::vector<uint8_t>(part.begin(), part.end());
            };
            shown.reference = window(reference);
            size_t number = 0;
            for (TrialBuild& build : trial.builds) {
                for (TrialOutcome& outcome : build.outcomes) {
                    outcome.arrays.push_back(
                        {{}, window(results[number][place]), differing[number]});
                    ++number;
                }
            }
        }
    }

    const LaunchPlan& launch;
    KernelPlan plan;
    std::map<Allocation*, Usage> reached;
    Outputs outputs;
    int architecture;
    Snapshot before;
    /// For each outcome of each build.
    std::vector<Result> results;
    Trial trial;
};

}  // namespace

Trial runTrial(const LaunchPlan& launch, Allocations& allocations, const Card& card,
               uint32_t repeats, const std::function<bool(Observer&)>& emulate) {
    return Trials(launch, allocations, card).run(repeats, emulate);
}

std::array<std::string, 2> uncheckedPtx(const LaunchPlan& launch, int architecture) {
    const KernelPlan plan(launch.program, launch.kernel);
    return {uncheckedPtx(plan, true, architecture), uncheckedPtx(plan, false, architecture)};
}

}  // namespace warplens::gpu
