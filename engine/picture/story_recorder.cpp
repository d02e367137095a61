#include "engine/picture/story_recorder.h"

#include "engine/checks/naming.h"
#include "engine/model/strides.h"
#include "engine/model/values.h"
#include "engine/picture/access_text.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr size_t mostSteps = 500;
constexpr size_t mostLines = 2000;
/// Only a long memcpy or memset makes so many accesses before the wanted step.
constexpr size_t mostStepsOfAll = 8192;
constexpr size_t mostDerivations = 8;

template <typename Entry> bool standsAt(const Entry& entry, Place place) {
    return entry.line == place.line && entry.column == place.column && entry.file == place.file;
}

/// A variable comes once, with its latest value.
void merge(std::vector<Derivation>& known, const Derivation& derivation) {
    std::erase_if(known, [&](const Derivation& old) { return old.name == derivation.name; });
    if (known.size() == mostDerivations) {
        known.erase(known.begin());
    }
    known.push_back(derivation);
}

}  // namespace

StoryRecorder::StoryRecorder(const Translation& device, const Request& request, StepClock* steps,
                             std::map<std::string, std::string> fields)
    : source(device), clock(steps), wantedStep(request.afterStep + request.stepCount),
      lastValues(std::move(fields)) {
    story.thread = request.viewedThread;
    if (clock != nullptr) {
        clock->listener = this;
        story.afterStep = request.afterStep;
    }
}

const StoryRecorder::Variable* StoryRecorder::find(const std::string& name,
                                                   const Site& site) const {
    for (const void* scope : site.scopes) {
        if (const auto found = variables.find({scope, name}); found != variables.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

std::string StoryRecorder::valueOf(const SourceTerm& term, const Site& site) const {
    if (term.kind == TermKind::Builtin) {
        const Shape& shape = launch->shape;
        const std::map<std::string, Dim3> builtins{
            {"threadIdx", shape.block.position(story.thread.thread)},
            {"blockIdx", shape.grid.position(story.thread.block)},
            {"blockDim", shape.block},
            {"gridDim", shape.grid}};
        const auto found = builtins.find(term.text.substr(0, term.text.find('.')));
        if (found == builtins.end()) {
            return term.text == "warpSize" ? std::to_string(lanesPerWarp) : "";
        }
        const std::array axes{found->second.x, found->second.y, found->second.z};
        return std::to_string(axes.at(term.text.back() - 'x'));
    }
    if (const Variable* variable =
            term.kind == TermKind::Variable ? find(term.text, site) : nullptr) {
        return variable->value;
    }
    const auto last = lastValues.find(term.text);
    return term.kind == TermKind::Constant || last == lastValues.end() ? term.value : last->second;
}

Derivation StoryRecorder::derive(const Formula& formula, const Site& site,
                                 std::vector<Derivation>& known) const {
    Derivation derivation;
    derivation.line = site.place.line;
    for (const SourceTerm& written : formula.terms) {
        Term& term = derivation.terms.emplace_back();
        term.text = written.text;
        term.value = valueOf(written, site);
        if (const Variable* variable =
                written.kind == TermKind::Variable ? find(written.text, site) : nullptr) {
            for (const Derivation& earlier : variable->derivations) {
                if (std::ranges::find(known, earlier.name, &Derivation::name) == known.end() ||
                    earlier.name == written.text) {
                    merge(known, earlier);
                }
            }
        }
    }
    return derivation;
}

void StoryRecorder::setValue(Variable& variable, const Site& store, uint64_t bits) const {
    if (store.scalar == Scalar::Pointer) {
        const std::string target = targets.textOf(bits);
        variable.value = target != "&" + store.name + "[0]" ? target : "";
        variable.address = bits != UINT64_MAX ? std::optional(bits) : std::nullopt;
    } else if (store.scalar == Scalar::Opaque) {
        variable.value = "(optimised away)";
    } else {
        variable.value = scalarText(store.scalar, reinterpret_cast<const uint8_t*>(&bits));
    }
}

void StoryRecorder::assigned(ThreadRef thread, uint32_t site, uint64_t value) {
    if (thread != story.thread || story.cut) {
        return;
    }
    const Site& store = (*launch->sites)[site];
    if (store.refreshes && !variables.contains({store.variableScope, store.name})) {
        return;
    }
    if (store.refreshes) {
        setValue(variables[{store.variableScope, store.name}], store, value);
        return;
    }
    Variable variable;
    setValue(variable, store, value);
    // A parameter's new value is told twice, the second time with no place.
    if (const auto old = variables.find({store.variableScope, store.name});
        store.place.line == 0 && old != variables.end() && old->second.value == variable.value &&
        old->second.address == variable.address) {
        return;
    }
    const auto formula =
        std::ranges::find_if(source.variables, [&](const VariableFormula& candidate) {
            return standsAt(candidate, store.place) && candidate.name == store.name;
        });
    if (formula != source.variables.end()) {
        Derivation own = derive(*formula->formula, store, variable.derivations);
        own.name = store.name;
        own.result = variable.value;
        merge(variable.derivations, own);
        merge(story.derivations, own);
        freshDerivations = variable.derivations;
    }
    const auto [known, isNew] = variables.try_emplace({store.variableScope, store.name});
    variable.line = store.place.line;
    variable.step = variable.line != 0 ? now() : 0;
    variable.rank = isNew ? variables.size() : known->second.rank;
    known->second = std::move(variable);
}

std::vector<VariableValue> StoryRecorder::visibleAt(const Site& site) const {
    std::map<size_t, VariableValue> byRank;
    for (const auto& [key, variable] : variables) {
        if (find(key.second, site) == &variable && !variable.value.empty()) {
            byRank[variable.rank] = {.name = key.second,
                                     .value = variable.value,
                                     .line = variable.line,
                                     .fresh = variable.step == now()};
        }
    }
    std::vector<VariableValue> visible;
    visible.reserve(byRank.size());
    for (auto& [rank, variable] : byRank) {
        visible.push_back(std::move(variable));
    }
    return visible;
}

void StoryRecorder::stepEnded(const Step& step) {
    if (story.cut || !takesPart(story.thread, step)) {
        return;
    }
    if (now() <= story.afterStep) {
        story.lines.clear();
    }
    ThreadLine& line = story.lines.emplace_back();
    line.step = now();
    line.line = step.line();
    line.derivations = std::exchange(freshDerivations, {});
    if (const Site* site = clock->site()) {
        line.variables = visibleAt(*site);
    }
    if (now() >= wantedStep &&
        (story.lines.size() >= mostLines || story.steps.size() >= mostSteps)) {
        story.cut = true;
        story.lastStep = now();
        clock->stopAfter(now());
    }
}

void StoryRecorder::faulted(const Touch& touch) {
    if (touch.thread == story.thread && !story.cut) {
        story.steps.push_back(stepOf(touch, nullptr));
        story.steps.back().faults = true;
    }
}

void StoryRecorder::touched(const Touch& touch, const uint8_t* value) {
    targets.add(*touch.array);
    if (touch.thread != story.thread || touch.array->hidden || story.cut) {
        return;
    }
    ThreadStep step = stepOf(touch, value);
    // Local arrays are no part of the picture; their values still serve as terms.
    if ((touch.array->space == Space::Local && !step.outside) ||
        (story.afterStep != 0 && now() <= story.afterStep)) {
        return;
    }
    if (story.steps.size() < (clock != nullptr ? mostStepsOfAll : mostSteps)) {
        story.steps.push_back(std::move(step));
    } else {
        story.cut = clock == nullptr;
    }
}

ThreadStep StoryRecorder::stepOf(const Touch& touch, const uint8_t* value) {
    const Site& site = launch->siteOf(touch);
    ThreadStep step;
    step.step = now();
    step.line = site.place.line;
    step.kind = site.kind;
    if (touch.array != nullptr) {
        step.expression = step.elementName = elementName(*touch.array, touch.offset);
        step.element = touch.element();
    }
    step.outside = value == nullptr;
    step.value = value != nullptr ? valueText(touch, site, value) : "";
    const auto formula = std::ranges::find_if(source.accesses, [&](const AccessFormula& candidate) {
        return standsAt(candidate, site.place) && candidate.kind == site.kind;
    });
    if (formula != source.accesses.end()) {
        step.expression = formula->expression;
        lastValues[step.expression] = step.outside ? "0" : step.value;
    }
    const std::span<const Formula> indices =
        formula != source.accesses.end() ? formula->indices : std::span<const Formula>();
    const Variable* pointer = find(baseName(step.expression), site);
    if (pointer != nullptr) {
        step.derivations = pointer->derivations;
    }
    const bool isMoved = pointer != nullptr && touch.array != nullptr &&
                         (pointer->address ? pointer->address != touch.array->address
                                           : !pointer->derivations.empty());
    // A function's parameter has no formula.
    if (isMoved && step.derivations.empty() && !pointer->value.empty()) {
        Derivation& given = step.derivations.emplace_back();
        given.name = baseName(step.expression);
        given.result = pointer->value;
    }
    std::vector<Derivation> own;
    for (size_t place = 0; place < indices.size(); ++place) {
        Derivation derivation = derive(indices[place], site, step.derivations);
        derivation.name = indexName(place, indices.size());
        // Through a pointer into the middle of an array, the element's number is another.
        if (derivation.terms.size() == 1) {
            derivation.result = derivation.terms[0].value;
        } else if (isMoved) {
            const bool isWhole =
                indices.size() == 1 &&
                step.expression.find('.', step.expression.rfind(']')) == std::string::npos;
            derivation.result = isWhole ? distanceText(touch, pointer->address) : "";
        } else if (touch.array != nullptr && step.expression.starts_with(touch.array->name + "[")) {
            derivation.result = indexText(touch, place, indices.size());
        }
        const bool isDerivedAlready =
            derivation.terms.size() == 1 &&
            std::ranges::find(step.derivations, derivation.terms[0].text, &Derivation::name) !=
                step.derivations.end();
        if (!isDerivedAlready) {
            own.push_back(std::move(derivation));
        }
    }
    step.derivations.insert(step.derivations.end(), own.begin(), own.end());
    return step;
}

ThreadStory StoryRecorder::take(uint32_t launchNumber) {
    story.launchNumber = launchNumber;
    if (!story.steps.empty()) {
        story.derivations.clear();
    }
    return std::move(story);
}

}  // namespace warplens
