// Follows one thread, and fills the numbers into the expressions that its indices come from.
#pragma once

#include "engine/checks/observer.h"
#include "engine/checks/step_clock.h"
#include "engine/frontend/compiler.h"
#include "engine/picture/pointer_targets.h"

namespace warplens {

// NOLINTNEXTLINE(misc-multiple-inheritance): both are interfaces, with empty defaults.
class StoryRecorder : public Observer, public StepListener {
public:
    /// `fields` has the values of struct parameters' fields, by their dotted names. `steps` is null
    /// where none are counted.
    StoryRecorder(const Translation& device, const Request& request, StepClock* steps,
                  std::map<std::string, std::string> fields);

    void began(const LaunchContext& context) override { launch = &context; }
    void bound(const Array& array) override { targets.add(array); }
    [[nodiscard]] bool watches(uint64_t block) const override {
        return block == story.thread.block;
    }
    [[nodiscard]] std::vector<uint64_t> watchedBlocks() const override {
        return {story.thread.block};
    }
    void missedSome() override { story.cut = true; }
    void touched(const Touch& touch, const uint8_t* value) override;
    void assigned(ThreadRef thread, uint32_t site, uint64_t value) override;
    void faulted(const Touch& touch) override;
    void stepEnded(const Step& step) override;

    ThreadStory take(uint32_t launchNumber);

private:
    struct Variable {
        /// Empty for a pointer with nothing to tell.
        std::string value;
        /// Where a pointer is known to point.
        std::optional<uint64_t> address;
        /// Those of the variables it is built from, then its own. Empty for a parameter.
        std::vector<Derivation> derivations;
        /// Where and when it got the value, and its place in the order of first values.
        uint32_t line = 0;
        uint64_t step = 0;
        size_t rank = 0;
    };

    [[nodiscard]] uint64_t now() const { return clock != nullptr ? clock->now() : 0; }
    [[nodiscard]] std::vector<VariableValue> visibleAt(const Site& site) const;
    void setValue(Variable& variable, const Site& store, uint64_t bits) const;
    [[nodiscard]] ThreadStep stepOf(const Touch& touch, const uint8_t* value);
    [[nodiscard]] const Variable* find(const std::string& name, const Site& site) const;
    [[nodiscard]] std::string valueOf(const SourceTerm& term, const Site& site) const;
    /// Adds to `known` what the formula's variables rest on.
    Derivation derive(const Formula& formula, const Site& site,
                      std::vector<Derivation>& known) const;

    const Translation& source;
    StepClock* clock;
    /// The story goes on at least to this step.
    uint64_t wantedStep;
    const LaunchContext* launch = nullptr;
    ThreadStory story;
    std::map<std::pair<const void*, std::string>, Variable> variables;
    PointerTargets targets;
    /// By the text of an element or a field.
    std::map<std::string, std::string> lastValues;
    /// Of the latest assignment in the step under way.
    std::vector<Derivation> freshDerivations;
};

}  // namespace warplens
