#include "gui/hardware/differences.h"

#include "engine/model/values.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

namespace warplens {
namespace {

constexpr double roundingTolerance = 1e-4;
constexpr size_t mostElements = 32;

template <typename Float> bool areClose(const uint8_t* first, const uint8_t* second) {
    Float a{};
    Float b{};
    std::memcpy(&a, first, sizeof a);
    std::memcpy(&b, second, sizeof b);
    if (!std::isfinite(a) || !std::isfinite(b)) {
        // A GPU and a CPU give their NaNs different bits.
        return a == b || (std::isnan(a) && std::isnan(b));
    }
    return std::abs(a - b) <= roundingTolerance * std::max(std::abs(a), std::abs(b));
}

bool agree(Scalar scalar, const uint8_t* first, const uint8_t* second) {
    if (scalar == Scalar::F32) {
        return areClose<float>(first, second);
    }
    return scalar == Scalar::F64 ? areClose<double>(first, second)
                                 : std::memcmp(first, second, scalarSize(scalar)) == 0;
}

size_t keptElements(const TrialArray& array) {
    return array.reference.size() / array.type->size;
}

}  // namespace

Difference differenceOf(const ElementType& type, const uint8_t* expected, const uint8_t* found) {
    if (std::memcmp(expected, found, type.size) == 0) {
        return Difference::None;
    }
    const bool close =
        !type.fields.empty() && std::ranges::all_of(type.fields, [&](const Field& field) {
            return agree(field.scalar, expected + field.offset, found + field.offset);
        });
    return close ? Difference::Rounding : Difference::Real;
}

Difference differenceAt(const TrialArray& array, const TrialValues& own, size_t at) {
    const ElementType& type = *array.type;
    return differenceOf(type, &array.reference[at * type.size], &own.values[at * type.size]);
}

Difference Tally::worst() const {
    if (total() == 0) {
        return Difference::None;
    }
    return real == 0 && rounding != 0 ? Difference::Rounding : Difference::Real;
}

Tally tally(const Trial& trial, const TrialOutcome& outcome) {
    Tally counts;
    for (size_t place = 0; place < trial.arrays.size(); ++place) {
        const TrialValues& own = outcome.arrays[place];
        uint64_t seen = 0;
        for (size_t at = 0; at < keptElements(trial.arrays[place]); ++at) {
            const Difference difference = differenceAt(trial.arrays[place], own, at);
            if (difference != Difference::None) {
                ++seen;
                ++(difference == Difference::Real ? counts.real : counts.rounding);
            }
        }
        counts.unseen += own.differing - std::min(own.differing, seen);
    }
    return counts;
}

std::vector<size_t> tellingElements(const Trial& trial, size_t place) {
    const TrialArray& array = trial.arrays[place];
    std::vector<std::pair<bool, Difference>> weights(keptElements(array));
    for (const TrialBuild& build : trial.builds) {
        for (const TrialOutcome& outcome : build.outcomes) {
            bool hadReal = false;
            for (size_t at = 0; at < weights.size(); ++at) {
                const Difference difference = differenceAt(array, outcome.arrays[place], at);
                const bool isFirst =
                    difference == Difference::Real && !std::exchange(hadReal, true);
                weights[at] = std::max(weights[at], {isFirst, difference});
            }
        }
    }
    std::vector<size_t> places(weights.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, [&](size_t a, size_t b) {
        return weights[a] != weights[b] ? weights[a] > weights[b] : a < b;
    });
    places.resize(std::min(places.size(), mostElements));
    return places;
}

}  // namespace warplens
