// A run's findings: one for each kind and source line, with a count.
#pragma once

#include "engine/checks/remedy.h"
#include "engine/model/model.h"
#include "engine/model/place.h"

#include <deque>
#include <functional>
#include <map>

namespace warplens {

/// The names of the kinds, which course scripts depend on.
namespace kinds {
inline constexpr std::string_view outOfBounds = "out-of-bounds";
inline constexpr std::string_view misalignedAccess = "misaligned-access";
inline constexpr std::string_view uninitializedRead = "uninitialized-read";
inline constexpr std::string_view unwrittenOutput = "unwritten-output";
inline constexpr std::string_view dataRace = "data-race";
inline constexpr std::string_view barrierDivergence = "barrier-divergence";
inline constexpr std::string_view warpMask = "warp-mask";
inline constexpr std::string_view hang = "hang";
inline constexpr std::string_view assertion = "assertion";
inline constexpr std::string_view divisionByZero = "division-by-zero";
inline constexpr std::string_view invalidLaunch = "invalid-launch";
inline constexpr std::string_view hostPointerOnDevice = "host-pointer-on-device";
inline constexpr std::string_view devicePointerOnHost = "device-pointer-on-host";
inline constexpr std::string_view wrongDevice = "wrong-device";
inline constexpr std::string_view nullPointer = "null-pointer";
inline constexpr std::string_view useAfterFree = "use-after-free";
inline constexpr std::string_view invalidFree = "invalid-free";
inline constexpr std::string_view badCopy = "bad-copy";
inline constexpr std::string_view missingSync = "missing-sync";
inline constexpr std::string_view apiError = "api-error";
inline constexpr std::string_view hostCrash = "host-crash";
inline constexpr std::string_view leak = "leak";
inline constexpr std::string_view untouchedElements = "untouched-elements";
inline constexpr std::string_view uncoalesced = "uncoalesced";
inline constexpr std::string_view bankConflict = "bank-conflict";
inline constexpr std::string_view divergence = "divergence";
inline constexpr std::string_view coincidence = "coincidence";
}  // namespace kinds

/// What a finding says.
struct Words {
    std::string message;
    std::string explanation;
    /// Other places that it speaks of.
    std::vector<Place> related;
    /// What it is about: an array, a cause. Findings of one kind that share a topic are one
    /// mistake.
    std::vector<std::string> topics;
    std::vector<Offer> offers;
    std::vector<Remedy> remedies;
};

class Findings {
public:
    /// Counts one occurrence. For the first at this place, or the first this grave, `describe`
    /// gets the finding to fill in.
    template <typename Describe>
    Finding& add(std::string_view kind, Severity severity, Place place, const Describe& describe) {
        const auto [finding, isNew] = enter(kind, severity, place);
        if (isNew) {
            describe(*finding);
        }
        return *finding;
    }
    Finding& add(std::string_view kind, Severity severity, Place place, Words words) {
        return add(kind, severity, place, [&](Finding& finding) { say(finding, words); });
    }
    /// Takes back a finding that turned out to follow from another.
    void withdraw(std::string_view kind, Place place);

    void say(Finding& finding, Words words);
    static void relate(Finding& finding, Place place);

    /// The gravest first, then in the order they happened; each mistake once.
    [[nodiscard]] std::vector<Finding> sorted() const;
    [[nodiscard]] size_t size() const { return all.size(); }
    [[nodiscard]] bool has(std::string_view kind, Place place) const;
    /// How often an error has occurred.
    [[nodiscard]] uint64_t errorCount() const;

    /// Whether a finding has come since the last `assignTo`.
    [[nodiscard]] bool hasUnassigned() const { return assigned != all.size(); }
    /// Gives those findings their place in the host's story, and tells those that are mistakes.
    std::vector<const Finding*> assignTo(int32_t hostEvent);

    /// Gives the edits for a remedy; null where no fixes are wanted.
    std::function<std::vector<Offer>(const Remedy&)> writeFixes;

private:
    using Key = std::tuple<uint32_t, std::string_view, std::string_view>;

    std::pair<Finding*, bool> enter(std::string_view kind, Severity severity, Place place);

    std::deque<Finding> all;
    size_t assigned = 0;
    std::map<Key, Finding*> byPlace;
    std::map<const Finding*, std::vector<std::string>> topics;
};

}  // namespace warplens
