// Follows one thread, and fills the numbers into the expressions that its indices come from.
#pragma once

#include "engine/checks/observer.h"
#include "engine/frontend/compiler.h"

namespace warplens {

class StoryRecorder : public Observer {
public:
    /// `fields` has the values of struct parameters' fields, by their dotted names.
    StoryRecorder(const Translation& device, ThreadRef followed,
                  std::map<std::string, std::string> fields);

    void began(const LaunchContext& context) override { launch = &context; }
    [[nodiscard]] bool watches(uint64_t block) const override {
        return block == story.thread.block;
    }
    [[nodiscard]] std::vector<uint64_t> watchedBlocks() const override {
        return {story.thread.block};
    }
    void missedSome() override { story.cut = true; }
    void touched(const Touch& touch, const uint8_t* value) override;
    void assigned(ThreadRef thread, uint32_t site, uint64_t value) override;

    ThreadStory take(uint32_t launchNumber);

private:
    struct Variable {
        std::string value;
        /// Those of the variables it is built from, then its own. Empty for a parameter.
        std::vector<Derivation> derivations;
    };

    [[nodiscard]] const Variable* find(const std::string& name, const Site& site) const;
    [[nodiscard]] std::string valueOf(const SourceTerm& term, const Site& site) const;
    /// Adds to `known` what the formula's variables rest on.
    Derivation derive(const Formula& formula, const Site& site,
                      std::vector<Derivation>& known) const;

    const Translation& source;
    const LaunchContext* launch = nullptr;
    ThreadStory story;
    std::map<std::pair<const void*, std::string>, Variable> variables;
    /// By the text of an element or a field.
    std::map<std::string, std::string> lastValues;
};

}  // namespace warplens
