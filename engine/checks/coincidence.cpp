#include "engine/checks/coincidence.h"

#include "engine/checks/index_causes.h"

#include <fmt/format.h>

namespace warplens {
namespace {

/// Later launches mostly repeat these, and reading an index takes time.
constexpr uint32_t launchesRead = 16;

}  // namespace

void noteCoincidence(Findings& findings, const LaunchContext& launch, const Array& array) {
    if (launch.number >= launchesRead || findings.errorCount() != 0) {
        return;
    }
    const auto site = static_cast<uint32_t>(array.storeSite);
    for (const auto& [side, letter] :
         {std::pair{&Dim3::x, 'x'}, {&Dim3::y, 'y'}, {&Dim3::z, 'z'}}) {
        const uint32_t blocks = launch.shape.grid.*side;
        const uint32_t threads = launch.shape.block.*side;
        if (threads == 1 || (blocks != threads && blocks != 1)) {
            continue;
        }
        // Both change, so that a constant which equals either cannot pass for it.
        LaunchContext other = launch;
        other.shape.block.*side = 2 * threads + 3;
        other.shape.grid.*side = 3 * threads + 8;
        other.facts = launch.facts->resized(other.shape);
        const Cause cause = causes::ofWrongTerms(other, site, array);
        if (cause.empty()) {
            continue;
        }
        Finding& finding = findings.add(
            kinds::coincidence, Severity::Note, (*launch.sites)[site].place,
            Words{.message = fmt::format("The index into {} works at this size by coincidence",
                                         array.name),
                  .explanation = fmt::format(
                      "It gives each thread an element of its own only because {0}. With other "
                      "sizes, threads would share some elements and leave out others. A thread's "
                      "number in the grid is blockIdx.{1} * blockDim.{1} + threadIdx.{1}.",
                      blocks == 1 ? "there is a single block"
                                  : "the grid has as many blocks as a block has threads",
                      letter),
                  .remedies = cause.remedies});
        finding.launch = finding.launch < 0 ? static_cast<int32_t>(launch.number) : finding.launch;
        return;
    }
}

}  // namespace warplens
