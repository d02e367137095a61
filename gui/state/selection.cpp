#include "gui/state/selection.h"

#include <algorithm>

namespace warplens {

uint64_t Focus::block() const {
    if (!threads.empty()) {
        return threads.front().block;
    }
    return elements.empty() ? 0 : elements.front().block;
}

bool Focus::lights(ThreadRef thread, const ElementRef& element) const {
    return (!threads.empty() || !elements.empty()) &&
           (threads.empty() || std::ranges::count(threads, thread) != 0) &&
           (elements.empty() || std::ranges::count(elements, element) != 0);
}

void Selection::select(std::vector<ThreadRef> threads, std::vector<ElementRef> elements,
                       uint32_t line) {
    lit = {std::nullopt, std::move(threads), std::move(elements), line, ++clicks};
    emit changed();
}

void Selection::selectAccess(ThreadRef thread, ElementRef element, uint32_t line, uint64_t step) {
    lit = {std::nullopt, {thread}, {element}, line, ++clicks};
    lit.moment = step != 0 ? std::optional(step) : std::nullopt;
    emit changed();
}

void Selection::selectFinding(const Report& report, size_t place) {
    light(report, place);
    lit.click = ++clicks;
    emit changed();
}

void Selection::leadWithNextThread() {
    if (!lit.threads.empty()) {
        std::ranges::rotate(lit.threads, lit.threads.begin() + 1);
    }
    lit.access.reset();
    lit.click = ++clicks;
    emit changed();
}

void Selection::pointAtLine(uint32_t line, std::optional<size_t> access) {
    lit.access = access;
    lit.line = line;
    lit.click = ++clicks;
    emit changed();
}

void Selection::showLaunch(const Report& report, uint32_t launch) {
    shown = {launch, 0};
    staying = true;
    lightFirstError(report);
    if (!lit.finding && launch < report.launches.size()) {
        lit.line = report.launches[launch].line;
    }
    lit.click = ++clicks;
    emit changed();
}

void Selection::showBlocksFrom(uint64_t block) {
    shown.firstBlock = block;
    select({}, {});
}

void Selection::follow(const Report& report, bool sameSource) {
    if (report.status == Status::CompileError || report.status == Status::BadUsage) {
        // The threads and elements belong to the dimmed picture, which stays.
        lit.finding.reset();
        lit.line = 0;
        return;
    }
    if (report.status != Status::Running && shown.launch >= report.launchCount) {
        shown = {};
        staying = false;
    }
    if (!staying && shown.launch < report.launches.size() &&
        report.launches[shown.launch].inLibrary) {
        const auto own = std::ranges::find(report.launches, false, &Launch::inLibrary);
        if (own != report.launches.end()) {
            shown = {static_cast<uint32_t>(own - report.launches.begin()), 0};
        }
    }
    const Shape shape =
        shown.launch < report.launches.size() ? report.launches[shown.launch].shape : Shape{};
    if (shown.firstBlock >= shape.grid.count()) {
        shown.firstBlock = 0;
    }
    lit.access.reset();
    lit.moment.reset();
    const bool chosen = lit.click != 0 && sameSource;
    if (chosen && lit.finding) {
        const auto twin = std::ranges::find_if(report.findings, [this](const Finding& finding) {
            return findingKey == std::pair(finding.kind, finding.line);
        });
        if (twin != report.findings.end()) {
            const uint64_t click = lit.click;
            light(report, twin - report.findings.begin());
            lit.click = click;
            return;
        }
    } else if (chosen) {
        std::erase_if(lit.threads, [&](const ThreadRef& thread) {
            return thread.block >= shape.grid.count() || thread.thread >= shape.block.count();
        });
        if (!lit.threads.empty() || !lit.elements.empty()) {
            return;
        }
    }
    lightFirstError(report);
}

void Selection::reset() {
    lit = {};
    shown = {};
    staying = false;
}

void Selection::light(const Report& report, size_t place) {
    const Finding& finding = report.findings.at(place);
    lit = {place, finding.threads, finding.elements, finding.line};
    findingKey = {finding.kind, finding.line};
    if (finding.launch >= 0 && std::cmp_not_equal(finding.launch, shown.launch)) {
        shown = {static_cast<uint32_t>(finding.launch), 0};
    }
}

void Selection::lightFirstError(const Report& report) {
    lit = {};
    const auto first = std::ranges::find_if(report.findings, [this](const Finding& finding) {
        return finding.severity != Severity::Note &&
               (!staying || finding.launch < 0 || std::cmp_equal(finding.launch, shown.launch));
    });
    if (first != report.findings.end()) {
        light(report, first - report.findings.begin());
    }
}

}  // namespace warplens
