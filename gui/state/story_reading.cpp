#include "gui/state/story_reading.h"

#include "gui/state/stepper.h"
#include "gui/state/workbench.h"

#include <algorithm>

namespace warplens {
namespace {

/// The access that the focus is about; failing that, one that went wrong or one that writes.
/// A race is found at the later thread's access, so the earlier thread's is its last before then.
size_t mostTellingAccess(const ThreadStory& story, const Focus& focus,
                         std::optional<uint64_t> moment) {
    const auto weight = [&](const ThreadStep& step) {
        const bool hasHappened = step.step <= moment;
        return std::tuple(!focus.elements.empty() && step.element == focus.elements.front(),
                          step.faults, step.step == moment, hasHappened, step.line == focus.line,
                          step.outside, step.kind != AccessKind::Read, hasHappened ? step.step : 0);
    };
    return std::ranges::max_element(story.steps, {}, weight) - story.steps.begin();
}

/// Of the accesses in the same step as the one at `last`: that which the focus is about, or one
/// that went wrong, or else the last.
size_t accessOfLine(const ThreadStory& story, const Focus& focus, size_t last) {
    const auto weight = [&](size_t place) {
        const ThreadStep& step = story.steps[place];
        return std::pair(!focus.elements.empty() && step.element == focus.elements.front(),
                         step.outside);
    };
    size_t best = last;
    for (size_t place = last; place > 0 && story.steps[place - 1].step == story.steps[last].step;
         --place) {
        best = weight(place - 1) > weight(best) ? place - 1 : best;
    }
    return best;
}

/// "index = i" would only repeat the line above it.
std::vector<Derivation> withoutEcho(std::vector<Derivation> derivations) {
    if (derivations.size() > 1 && derivations.back().terms.size() == 1 &&
        derivations.back().terms.front().text == derivations[derivations.size() - 2].name) {
        derivations.pop_back();
    }
    return derivations;
}

/// A line can go on to change what its access was indexed by, and a GPU tells no variables at all.
void takeValues(std::vector<VariableValue>& variables, const std::vector<Derivation>& derivations,
                uint32_t accessLine) {
    for (const Derivation& derivation : derivations) {
        // "index" and "first index" stand for brackets, but a variable may be called index too.
        if (derivation.name.find(' ') != std::string::npos || derivation.result.empty() ||
            (derivation.name == "index" && derivation.line == accessLine)) {
            continue;
        }
        const auto known = std::ranges::find(variables, derivation.name, &VariableValue::name);
        (known != variables.end() ? *known : variables.emplace_back()) = {
            .name = derivation.name, .value = derivation.result, .line = derivation.line};
    }
}

}  // namespace

StoryReading::StoryReading(const Workbench& workbench, const ThreadStory& story) {
    const Focus& focus = workbench.focus();
    const Finding* finding = workbench.finding();
    const std::optional<uint64_t> position = workbench.stepper().position();
    const std::optional<uint64_t> moment =
        finding != nullptr ? workbench.stepper().stepOf(*finding) : focus.moment;
    const auto countUpTo = [&](uint64_t step) -> size_t {
        return std::ranges::upper_bound(story.steps, step, {}, &ThreadStep::step) -
               story.steps.begin();
    };
    // A finding about no element, such as a barrier's, is read at its moment.
    std::optional<uint64_t> step = position;
    if (!step && !focus.access && focus.elements.empty() && moment) {
        step = moment;
    }
    const bool isPicked = focus.access && *focus.access < story.steps.size() &&
                          (!step || story.steps[*focus.access].step == step);
    if (isPicked) {
        access = focus.access;
    } else if (step && countUpTo(*step) != 0) {
        access = accessOfLine(story, focus, countUpTo(*step) - 1);
    } else if (!step && !story.steps.empty()) {
        access = mostTellingAccess(story, focus, moment);
    }

    const uint64_t upTo = step.value_or(access ? story.steps[*access].step : UINT64_MAX);
    const ThreadLine* line = nullptr;
    if (const auto after = std::ranges::upper_bound(story.lines, upTo, {}, &ThreadLine::step);
        after != story.lines.begin()) {
        line = &*std::prev(after);
        variables = line->variables;
    }
    const bool setsVariable = line != nullptr && !line->derivations.empty() &&
                              (!access || story.steps[*access].step < line->step);
    if (step && setsVariable) {
        derivations = line->derivations;
    } else if (access) {
        derivations = withoutEcho(story.steps[*access].derivations);
    } else if (!position) {
        derivations = story.derivations;
    }
    if (!position) {
        takeValues(variables, derivations, access ? story.steps[*access].line : 0);
    }
}

}  // namespace warplens
