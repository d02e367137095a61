// What a lone kernel's arrays should hold after the launch, and how what they do hold compares.
#pragma once

#include "engine/checks/findings.h"
#include "engine/lone/inputs.h"

namespace warplens::lone {

inline constexpr std::string_view wrongResult = "wrong-result";

class Expectations {
public:
    /// Before the launch, while the arrays still hold their inputs. `reference` may be null.
    Expectations(const Bench& surroundings, Inputs& arguments, const Kernel* reference);

    /// After a launch that came to its end. `fallback` is the place for an array that nothing
    /// wrote.
    void judge(Findings& findings, Place fallback);
    /// Adds the expected values and, where `isFinal`, marks the differences.
    void draw(ArrayPicture& picture, bool isFinal);

    [[nodiscard]] std::vector<ValueCheck> checks() const;
    /// Why something that the user asked for could not be compared; else empty.
    std::string problem;

private:
    struct Expected {
        ValueCheck check;
        std::vector<uint8_t> bytes;
    };

    void expect(size_t place, const ArrayChoice& choice);
    void runReference(const Kernel& reference);
    void eachDifference(size_t place, const std::function<void(uint64_t)>& visit);

    const Bench& bench;
    Inputs& inputs;
    /// By place in the set-up's arguments.
    std::map<size_t, Expected> arrays;
};

}  // namespace warplens::lone
