#include "engine/lone/contents_guess.h"

#include "engine/lone/length_guess.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

namespace warplens::lone {
namespace {

/// Threads or rounds add into the same element, with atomics or without.
bool accumulates(const Reading& reading, int array) {
    bool isShared = false;
    for (const Use& use : reading.uses) {
        if (use.array != array) {
            continue;
        }
        const bool isWrittenToo = std::ranges::any_of(reading.uses, [&](const Use& other) {
            return other.array == array && other.kind != AccessKind::Read &&
                   other.index == use.index;
        });
        if (!isWrittenToo) {
            return false;
        }
        const std::set<int> variables = reading.variablesOf(use.index);
        const std::set<int> within = reading.symbolsIn(use.index);
        const bool isFolded = variables.size() == 1 &&
                              reading.symbols[*variables.begin()].kind != Kind::Thread &&
                              reading.symbols[*variables.begin()].kind != Kind::Block;
        const bool isOwn = (reading.has(Kind::Thread, use.index) && !isFolded) ||
                           (!reading.reads(Kind::Thread, 0) && !variables.empty());
        const bool repeats = use.adds && std::ranges::any_of(use.loops, [&](int round) {
                                 return !within.contains(round);
                             });
        isShared |= use.kind != AccessKind::Read &&
                    (!isOwn || repeats || reading.has(Kind::Loaded, use.index));
    }
    return isShared;
}

/// Valid indices for the first array that the elements index; empty where there is none.
std::optional<ContentsGuess> asIndices(const Layout& layout, const Sizes& sizes, int array) {
    const Reading& reading = layout.reading;
    const auto target = std::ranges::find_if(reading.uses, [&](const Use& use) {
        return reading.all(Kind::Loaded, use.index).contains(array);
    });
    if (target == reading.uses.end()) {
        return std::nullopt;
    }
    const FixedArray* fixed = reading.fixed(target->array);
    const std::string& name =
        fixed != nullptr ? fixed->declaration.name : reading.kernel->inputs[target->array].name;
    const std::string reason = fmt::format("Its values pick elements of {}.", name);
    if (const Scalar type = reading.kernel->inputs[array].type.fields.at(0).scalar;
        type == Scalar::F32 || type == Scalar::F64) {
        return ContentsGuess{Fill::Formula, "i*i%11/11.0", reason};
    }
    const bool needsRepeats = std::ranges::any_of(reading.uses, [&](const Use& other) {
        return other.array == target->array && other.index == target->index && other.adds &&
               (other.kind == AccessKind::Atomic || other.kind != target->kind);
    });
    const Limit* widest = nullptr;
    for (const Limit& limit : reading.limits) {
        const int lead = sizes.leadOf(limit.value);
        if (lead >= 0 && reading.symbols[lead].kind == Kind::Loaded &&
            reading.symbols[lead].which == array && layout.counts(limit) &&
            !reading.varies(limit.bound) &&
            (widest == nullptr || sizes.countOf(limit, lead) > sizes.countOf(*widest, lead))) {
            widest = &limit;
        }
    }
    if (widest == nullptr) {
        return std::nullopt;
    }
    // As in `text[i] - 'a' < 26`, or `text[i] >= 'a' && text[i] <= 'z'`.
    const int loaded = sizes.leadOf(widest->value);
    int64_t first = std::max<int64_t>(-widest->value.constant(), 0);
    for (const Limit& limit : reading.limits) {
        const std::optional<int64_t> shift = (widest->value - limit.value).number();
        const Polynomial bound = limit.bound + Polynomial(shift.value_or(0));
        if (&limit != widest && (shift == 0 || (shift && widest->isImplied)) &&
            bound.number() < widest->bound.number()) {
            first = std::max(first, bound.constant());
        }
    }
    const Polynomial span = widest->bound - Polynomial(first + widest->value.constant());
    const auto count = std::llround(std::clamp(sizes.valueOf(span), 1.0, 1e9));
    std::string modulus = formulaOf(reading, span);
    if (fixed == nullptr && target->index == Polynomial::of(loaded) && widest->isImplied &&
        !span.number()) {
        modulus = "len(" + name + ")";
    } else if (modulus.find_first_of("+-*/") != std::string::npos) {
        modulus = "(" + modulus + ")";
    }
    int64_t step = 7;
    while (std::gcd(step, count) != 1) {
        step += 2;
    }
    // Squares repeat, so that updates collide; a step with no common factor gives each index once.
    const std::string spread = needsRepeats
                                   ? fmt::format("{}%{}", count > 16 ? "i*i%13*5" : "i*i", modulus)
                                   : fmt::format("({}*i+3)%{}", step, modulus);
    return ContentsGuess{Fill::Formula, first == 0 ? spread : fmt::format("{}+{}", first, spread),
                         reason};
}

}  // namespace

std::set<int> pickersOfWrites(const Reading& reading, int array) {
    std::set<int> pickers;
    for (const Use& use : reading.uses) {
        if (use.array == array && use.kind != AccessKind::Read) {
            pickers.merge(reading.all(Kind::Loaded, use.index));
        }
    }
    return pickers;
}

ContentsGuess guessContents(const Layout& layout, const Sizes& sizes, int array) {
    const Reading& reading = layout.reading;
    const auto isUsed = [&](bool byReads) {
        return std::ranges::any_of(reading.uses, [&](const Use& use) {
            return use.array == array &&
                   (use.kind != (byReads ? AccessKind::Write : AccessKind::Read));
        });
    };
    if (isUsed(false) && !isUsed(true)) {
        return {Fill::Zeros, {}, "The kernel only writes it."};
    }
    const bool isSorted = reading.ranked.contains(array) && isUsed(false);
    if (!isSorted && accumulates(reading, array)) {
        return {Fill::Zeros, {}, "The kernel accumulates in it."};
    }
    if (holdsOffsets(layout, array)) {
        return {Fill::Formula, "i*5/2", "It holds where each row starts: rows of 2 and 3."};
    }
    if (std::ranges::any_of(reading.limits, [&](const Limit& limit) {
            return reading.all(Kind::Loaded, limit.bound).contains(array);
        })) {
        return {Fill::Formula, "i%3+1", "Its values say how often a loop goes round."};
    }
    if (!reading.kernel->inputs[array].type.fields.empty()) {
        if (std::optional<ContentsGuess> indices = asIndices(layout, sizes, array)) {
            return *indices;
        }
    }
    if (reading.divisors.contains(array)) {
        return {Fill::Formula, "i+1", "The kernel divides by its values."};
    }
    if (isSorted || std::ranges::any_of(reading.ranked, [&](int ranked) {
            return reading.fixed(ranked) != nullptr && reading.fixed(ranked)->isShared;
        })) {
        return {Fill::Random, {}, "The kernel compares elements, so they start out of order."};
    }
    return {Fill::Iota, {}, "Each value tells where it came from."};
}

}  // namespace warplens::lone
