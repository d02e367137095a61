// Sorts one block's writes into the rounds that a textbook would draw: by the barriers and loop
// rounds that each thread had behind it, whatever the order in which the threads ran.
#pragma once

#include "engine/steps/lineage.h"

namespace warplens {

class RoundsRecorder : public Lineage {
public:
    using Lineage::Lineage;

    void assigned(ThreadRef thread, uint32_t site, uint64_t bits) override;
    void flagged(const Touch& touch, Mark mark) override;
    void looped(uint64_t which, uint32_t warp, uint32_t lanes) override;
    void barrierOpened(uint64_t which, uint32_t line) override;
    Reply answer() override;

private:
    /// How far a thread has come. `again` counts its writes to one place with no loop in between.
    struct Stage {
        uint32_t barriers = 0;
        uint32_t loops = 0;
        uint32_t again = 0;

        auto operator<=>(const Stage&) const = default;
    };
    struct Write {
        uint32_t value = 0;
        Stage stage;
        /// Before `alignStages`.
        Stage ownStage;
        uint32_t round = 0;
        uint32_t row = 0;
    };
    /// By scope and name.
    using Variables = std::map<std::pair<const void*, std::string>, std::string>;
    /// For each row, the value that each of its cells shows.
    using Shown = std::vector<std::map<int64_t, uint32_t>>;

    void wrote(uint32_t value, bool beginsAccess) override;
    void alignStages();
    /// Gives the values from outside an array that need no such row, as it is written before.
    std::vector<uint32_t> makeInputRows(Rounds& rounds);
    void makeRows(Rounds& rounds);
    void fillCells(Rounds& rounds);
    void drawArrows(Rounds& rounds, const Write& write);
    [[nodiscard]] std::string countersAt(Stage stage) const;

    std::vector<Write> writes;
    std::vector<uint32_t> barrierLines;
    /// By thread.
    std::map<uint32_t, uint32_t> loops;
    std::map<uint32_t, Variables> variables;
    std::set<Variables::key_type> changing;
    /// What all writers of a stage agree on.
    std::map<Stage, Variables> agreed;
    std::set<ElementRef> raced;

    /// Into one cell; fewer where the block writes much.
    size_t mostArrows = 0;
    Shown shown;
    /// Places in `writes`.
    std::map<ElementRef, std::vector<uint32_t>> writesTo;
    std::map<uint32_t, uint32_t> writeOfValue;
};

}  // namespace warplens
