#include "engine/checks/findings.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace warplens {
namespace {

/// Where the lines of one mistake each need an edit of their own, one fix makes them all.
void joinFixes(Finding& lead, const Finding& folded) {
    for (Offer& joint : lead.fixes) {
        const auto twin = std::ranges::find(folded.fixes, joint.label, &Offer::label);
        for (const TextEdit& edit :
             twin != folded.fixes.end() ? twin->edits : std::vector<TextEdit>()) {
            if (std::ranges::none_of(joint.edits, [&](const TextEdit& other) {
                    return edit.offset <= other.offset + other.length &&
                           other.offset <= edit.offset + edit.length;
                })) {
                joint.edits.push_back(edit);
            }
        }
        std::ranges::sort(joint.edits, {}, &TextEdit::offset);
    }
}

}  // namespace

std::pair<Finding*, bool> Findings::enter(std::string_view kind, Severity severity, Place place) {
    Finding*& finding = byPlace[{place.line, kind, place.file}];
    if (finding == nullptr) {
        finding = &all.emplace_back();
    } else if (severity <= finding->severity) {
        ++finding->count;
        return {finding, false};
    } else {
        const uint64_t count = finding->count;
        const int32_t hostEvent = finding->hostEvent;
        *finding = {};
        finding->hostEvent = hostEvent;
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
    topics[&finding] = std::move(words.topics);
    finding.offers = std::move(words.offers);
    for (const Place& place : words.related) {
        relate(finding, place);
    }
    for (Remedy& remedy : words.remedies) {
        Place& own = remedy.place.line == 0 ? remedy.place : remedy.other;
        if (own.line == 0) {
            own = {finding.file, finding.line, finding.column};
        }
        if (writeFixes) {
            std::ranges::move(writeFixes(remedy), std::back_inserter(finding.fixes));
        }
    }
}

bool Findings::has(std::string_view kind, Place place) const {
    return byPlace.contains({place.line, kind, place.file});
}

std::vector<const Finding*> Findings::assignTo(int32_t hostEvent) {
    std::vector<const Finding*> mistakes;
    for (; assigned < all.size(); ++assigned) {
        all[assigned].hostEvent = hostEvent;
        if (all[assigned].severity != Severity::Note) {
            mistakes.push_back(&all[assigned]);
        }
    }
    return mistakes;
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
    std::map<size_t, std::set<uint32_t>> foldedLines;
    std::map<std::tuple<std::string_view, std::string_view, std::string_view>, size_t> byTopic;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        for (const Finding& finding : all) {
            if (finding.severity != severity || finding.count == 0) {
                continue;
            }
            size_t lead = result.size();
            std::vector<size_t*> slots;
            if (const auto own = topics.find(&finding); own != topics.end()) {
                for (const std::string& topic : own->second) {
                    slots.push_back(&byTopic.try_emplace({finding.kind, finding.file, topic}, lead)
                                         .first->second);
                    lead = std::min(lead, *slots.back());
                }
            }
            for (size_t* slot : slots) {
                *slot = lead;
            }
            if (lead == result.size()) {
                result.push_back(finding);
                continue;
            }
            result[lead].count += finding.count;
            joinFixes(result[lead], finding);
            foldedLines[lead].insert(finding.line);
            relate(result[lead], {finding.file, finding.line});
            for (const uint32_t line : finding.relatedLines) {
                relate(result[lead], {finding.file, line});
            }
        }
    }
    for (const auto& [lead, lines] : foldedLines) {
        result[lead].explanation +=
            fmt::format("\n\nThe same happens on line{} {}.", lines.size() > 1 ? "s" : "",
                        fmt::join(lines, ", "));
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
