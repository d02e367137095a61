#include "engine/checks/findings.h"

#include <algorithm>

namespace warplens {

std::pair<Finding*, bool> Findings::enter(std::string_view kind, Severity severity, Place place) {
    Finding*& finding = byPlace[{place.line, kind, place.file}];
    if (finding == nullptr) {
        finding = &all.emplace_back();
    } else if (severity <= finding->severity) {
        ++finding->count;
        return {finding, false};
    } else {
        const uint64_t count = finding->count;
        *finding = {};
        finding->count = count + 1;
    }
    finding->kind = kind;
    finding->severity = severity;
    finding->file = place.file;
    finding->line = place.line;
    finding->column = place.column;
    return {finding, true};
}

void Findings::withdraw(std::string_view kind, Place place) {
    if (const auto entry = byPlace.extract({place.line, kind, place.file})) {
        entry.mapped()->count = 0;
    }
}

void Findings::say(Finding& finding, Words words) {
    finding.message = std::move(words.message);
    finding.explanation = std::move(words.explanation);
    finding.offers = std::move(words.offers);
    for (const Place& place : words.related) {
        relate(finding, place);
    }
}

void Findings::relate(Finding& finding, Place place) {
    auto& lines = finding.relatedLines;
    if (place.line != 0 && place.file == finding.file &&
        std::ranges::find(lines, place.line) == lines.end()) {
        lines.push_back(place.line);
    }
}

std::vector<Finding> Findings::sorted() const {
    std::vector<Finding> result;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        std::ranges::copy_if(all, std::back_inserter(result), [&](const Finding& finding) {
            return finding.severity == severity && finding.count != 0;
        });
    }
    return result;
}

uint64_t Findings::errorCount() const {
    uint64_t count = 0;
    for (const Finding& finding : all) {
        count += finding.severity == Severity::Error ? finding.count : 0;
    }
    return count;
}

}  // namespace warplens
