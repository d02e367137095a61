#include "engine/checks/untouched.h"

#include "engine/checks/naming.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {

void noteUntouched(Findings& findings, Allocation& allocation, uint64_t offset, uint64_t bytes,
                   Place use) {
    if (!allocation.lastWriter || allocation.searched == allocation.lastWriter->store) {
        return;
    }
    allocation.searched = allocation.lastWriter->store;
    const LastWriter& writer = *allocation.lastWriter;
    const Shadow& shadow = allocation.storage.shadow;
    const uint64_t size = writer.elementBytes;
    const uint64_t first = offset / size;
    const uint64_t end = (offset + bytes) / size;
    uint64_t count = 0;
    std::vector<ElementRef> examples;
    for (uint64_t index = first; index < end; ++index) {
        const auto touchedIn = [&](Shadow::Slot slot) {
            return shadow.latest(slot, index * size, size).when != 0;
        };
        if (std::ranges::none_of(Shadow::slots, touchedIn) && ++count <= 16) {
            examples.push_back({writer.array, 0, static_cast<int64_t>(index)});
        }
    }
    if (count == 0) {
        return;
    }
    findings.add(kinds::untouchedElements, Severity::Note, writer.store, [&](Finding& finding) {
        const std::string example = fmt::format("{}[{}]", writer.name, examples[0].index);
        const auto [cause, remedies] = writer.causeOfGap(examples[0].index * size);
        findings.say(
            finding,
            {.message = count == 1 ? "No thread writes " + example
                                   : fmt::format("No thread writes {} of the {} of {}", count,
                                                 counted(end - first, "element"), writer.name),
             .explanation = fmt::format(
                 "{} what was there before the kernel ran.{}",
                 count == 1 ? "It keeps" : "The first is " + example + ". They keep",
                 cause.empty() ? " If every element should get a result, the launch has too few "
                                 "threads, or the index skips some."
                               : likelyCause(cause)),
             .remedies = remedies});
        finding.launch = static_cast<int32_t>(writer.launch);
        finding.elements = examples;
        Findings::relate(finding, use);
    });
}

}  // namespace warplens
