#include "engine/steps/origins.h"

namespace warplens {
namespace {

constexpr size_t mostListed = 4096;
constexpr size_t mostSources = 64;
constexpr size_t mostInputs = 4096;

}  // namespace

void OriginsRecorder::wrote(uint32_t value, bool beginsAccess) {
    accessIsCounted = accessIsCounted && !beginsAccess;
    if (values[value].thread == request.viewedThread &&
        elementOf(values[value]) == request.viewedElement &&
        !std::exchange(accessIsCounted, true)) {
        if (!request.viewedAccess || writesSeen == *request.viewedAccess) {
            asked = value;
        }
        if (writesSeen++ == request.viewedAccess) {
            clock.stopAfter(clock.now());
        }
    }
}

Inquiry::Reply OriginsRecorder::answer() {
    Origins origins;
    origins.cut = isCut;
    if (const std::optional<uint32_t> root = asked) {
        listValues(origins, *root);
        listInputs(origins, *root);
    }
    return origins;
}

void OriginsRecorder::listValues(Origins& origins, uint32_t root) {
    std::vector<uint32_t> listed{root};
    std::map<uint32_t, uint32_t> places{{root, 0}};
    for (size_t place = 0; place < listed.size(); ++place) {
        const Value& value = values[listed[place]];
        Origin& origin = origins.values.emplace_back();
        origin.kind = value.kind;
        origin.element = elementOf(value);
        origin.name = nameOf(value);
        origin.value = value.text;
        origin.thread = value.thread;
        origin.step = value.step;
        if (value.kind == OriginKind::Written || value.kind == OriginKind::OtherBlock) {
            origin.line = (*launch->sites)[value.site].place.line;
        }
        for (const uint32_t source : sourcesOf(value)) {
            if (origin.sources.size() == mostSources ||
                (listed.size() == mostListed && !places.contains(source))) {
                ++origin.moreSources;
                continue;
            }
            const auto [known, isNew] = places.try_emplace(source, listed.size());
            if (isNew) {
                listed.push_back(source);
            }
            origin.sources.push_back(known->second);
        }
    }
}

void OriginsRecorder::listInputs(Origins& origins, uint32_t root) {
    std::set<ElementRef> inputs;
    std::vector<bool> seen(values.size());
    for (std::vector<uint32_t> open{root}; !open.empty();) {
        const Value& value = values[open.back()];
        open.pop_back();
        if (value.kind != OriginKind::Written) {
            inputs.insert(elementOf(value));
        }
        for (const uint32_t source : sourcesOf(value)) {
            if (!seen[source]) {
                seen[source] = true;
                open.push_back(source);
            }
        }
    }
    std::map<uint32_t, uint64_t> counts;
    for (const ElementRef& input : inputs) {
        ++counts[input.array];
        if (origins.inputs.size() < mostInputs) {
            origins.inputs.push_back(input);
        }
    }
    for (const auto& [array, count] : counts) {
        origins.inputCounts.push_back({.name = arrays.at(array).name, .count = count});
    }
}

}  // namespace warplens
