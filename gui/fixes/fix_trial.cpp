#include "gui/fixes/fix_trial.h"

#include "gui/compare/line_diff.h"
#include "gui/fixes/other_sizes.h"
#include "gui/state/sync_edits.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostCandidates = 12;
constexpr qsizetype mostEdits = 3;
constexpr double secondsPerRun = 30;

/// The finding of `known` that `finding` is again, with its line as it was there.
const Finding* twinIn(const Report& known, const Finding& finding, uint32_t line) {
    const Finding* twin = nullptr;
    for (const Finding& other : known.findings) {
        const bool isRelated = twin == nullptr && std::ranges::count(other.relatedLines, line) != 0;
        if (other.kind == finding.kind && other.severity >= finding.severity &&
            (other.line == line || isRelated)) {
            twin = &other;
        }
    }
    return twin;
}

/// Leaks are not looked for after that, so they may be news to no fix's fault.
bool gaveUp(const RunResult& run) {
    return run.report->status != Status::Finished || run.report->exitCode != 0 ||
           std::ranges::any_of(run.host ? run.host->events : std::vector<HostEvent>(),
                               [](const HostEvent& event) { return !event.error.empty(); });
}

}  // namespace

FixTrial::FixTrial(BackgroundRuns& engine, Request asked, RunResult run, const Finding& finding)
    : runs(engine), request(std::move(asked)), before(std::move(run)), target(finding) {
    request.wantsPicture = request.wantsHostStory = false;
    request.timeoutSeconds = secondsPerRun;
    otherSizes = requestsAtOtherSizes(request, before.setup.get());
    addCandidates({{}, before.source}, target);
    tryNext();
}

FixTrial::~FixTrial() {
    runs.cancel(this);
}

void FixTrial::addCandidates(const Fix& base, const Finding& finding) {
    for (const Offer& offer : finding.fixes) {
        Fix fix{base.labels, applyEdits(base.text, offer.edits)};
        fix.labels << QString::fromStdString(offer.label);
        if (seen.size() < mostCandidates && std::ranges::count(seen, fix.text) == 0) {
            seen.push_back(fix.text);
            candidates.push_back(std::move(fix));
        }
    }
}

void FixTrial::runText(Request sized, const std::string& text,
                       std::function<void(const Report&)> then) {
    sized.sources.front().text = text;
    runs.runWhenIdle(std::move(sized), this,
                     [then = std::move(then)](const RunResult& result) { then(*result.report); });
}

void FixTrial::tryNext() {
    if (candidates.empty()) {
        over = true;
        emit ended();
        return;
    }
    current = std::move(candidates.front());
    candidates.pop_front();
    runText(request, current.text, [this](const Report& after) { judge(after); });
}

std::vector<const Finding*> FixTrial::leftovers(const Report& known, const Report& after,
                                                const std::string& text) const {
    const std::vector<DiffLine> diff = diffLines(before.source, text);
    std::vector<const Finding*> left;
    for (const Finding& finding : after.findings) {
        const bool inSource = finding.file == request.sources.front().path;
        const uint32_t line = inSource ? lineBefore(diff, finding.line) : finding.line;
        const Finding* twin = twinIn(known, finding, line);
        const bool isTarget =
            finding.kind == target.kind && (twin != nullptr ? twin->line : line) == target.line;
        const bool matters = (finding.severity != Severity::Note || !finding.fixes.empty()) &&
                             (finding.kind != "leak" || !gaveUp(before));
        if ((isTarget && text != before.source) || (twin == nullptr && matters)) {
            left.push_back(&finding);
        }
    }
    return left;
}

void FixTrial::judge(const Report& after) {
    const Report& known = *before.report;
    const std::vector<const Finding*> left = leftovers(known, after, current.text);
    // A finding also goes when the program no longer gets that far.
    const bool getsAsFar = after.status == Status::Finished &&
                           after.launchCount >= known.launchCount &&
                           (after.exitCode == 0 || after.exitCode == known.exitCode);
    if (left.empty() && getsAsFar) {
        current.sizes = 1;
        trySize(0);
        return;
    }
    // A second barrier does not make a misplaced one right.
    if (!left.empty() && current.labels.size() < mostEdits && left.front()->kind != "data-race") {
        addCandidates(current, *left.front());
    }
    tryNext();
}

void FixTrial::trySize(size_t size) {
    if (size == otherSizes.size()) {
        proven = current;
        candidates.clear();
        tryNext();
        return;
    }
    runText(otherSizes[size], current.text, [this, size](const Report& mended) {
        if (mended.status == Status::Finished &&
            leftovers(*before.report, mended, current.text).empty()) {
            ++current.sizes;
            trySize(size + 1);
            return;
        }
        // A size that brings out mistakes of its own in the unmended source says nothing of the
        // fix.
        runText(otherSizes[size], before.source, [this, size](const Report& unmended) {
            const bool isFair = unmended.status == before.report->status &&
                                leftovers(*before.report, unmended, before.source).empty();
            isFair ? tryNext() : trySize(size + 1);
        });
    });
}

}  // namespace warplens
